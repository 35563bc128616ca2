/* On Linux, the garbage collectors of .NET, Mono and Unity stop a thread with a
 * signal, and need its handler to run on that thread's own stack. Go, as it loads,
 * moves every handler to an alternate stack, where .NET's overflows. So this puts
 * those handlers back, and holds their signals while a thread is on Go's stack.
 * A host without such handlers pays one test a call. Only entry.c includes this.
 */
#ifdef __linux__

#include <pthread.h>
#include <signal.h>

typedef sigset_t held_signals;

static sigset_t collector_signals, mask_at_load;
static int has_collector;

/* Each collector takes these two, or the first real-time signals that are free. */
static int may_stop_threads(int signal) { return signal == SIGPWR || signal == SIGXCPU || (signal >= SIGRTMIN && signal < SIGRTMIN + 16); }

/* The priority puts this before Go's own start. */
__attribute__((constructor(101))) static void before_go_starts(void) {
  sigemptyset(&collector_signals);
  for (int signal = 1; signal < NSIG; signal++) {
    struct sigaction action;
    if (may_stop_threads(signal) && sigaction(signal, NULL, &action) == 0 && action.sa_handler != SIG_DFL &&
        action.sa_handler != SIG_IGN && !(action.sa_flags & SA_ONSTACK)) {
      sigaddset(&collector_signals, signal);
      has_collector = 1;
    }
  }
  pthread_sigmask(SIG_BLOCK, &collector_signals, &mask_at_load); /* for Go's own threads to inherit */
}

/* Go's start is linked first, and so has run. */
__attribute__((constructor)) static void after_go_starts(void) {
  for (int signal = 1; signal < NSIG; signal++) {
    struct sigaction action;
    if (sigismember(&collector_signals, signal) == 1 && sigaction(signal, NULL, &action) == 0) {
      action.sa_flags &= ~SA_ONSTACK;
      sigaction(signal, &action, NULL);
    }
  }
  pthread_sigmask(SIG_SETMASK, &mask_at_load, NULL);
}

static inline void hold_signals(held_signals *before) {
  static __thread int met;
  if (!has_collector) return;
  pthread_sigmask(SIG_BLOCK, &collector_signals, before);
  if (!met) {
    /* Go unblocks SIGRTMIN when it first meets a thread, so let that be an empty call. */
    met = 1;
    luckFree(0);
    pthread_sigmask(SIG_BLOCK, &collector_signals, NULL);
  }
}

static inline void release_signals(const held_signals *before) {
  if (has_collector) pthread_sigmask(SIG_SETMASK, before, NULL);
}

#else

typedef int held_signals;
static inline void hold_signals(held_signals *before) { (void)before; }
static inline void release_signals(const held_signals *before) { (void)before; }

#endif
