/* Lets the host handle signals as if Go were not in its process.
 *
 * Go's stacks are too small for a handler, so Go asks that every handler use an
 * alternate stack, and moves those that it finds there as it loads (see os/signal).
 * Hosts do not comply. .NET's handlers overflow the alternate stack, and a handler
 * that is installed later runs on Go's stack and overwrites what lies below it.
 *
 * So the handlers are put back, and their signals are blocked wherever Go runs:
 * on its own threads for good, and on the host's for the length of a call.
 */
#include "signals.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

#include "luck.h"

static struct sigaction host_actions[NSIG], go_preemption;
static sigset_t held;

/* Of this model, so that a handler can read it without allocating. */
static __thread volatile sig_atomic_t meeting_go __attribute__((tls_model("initial-exec")));

/* The priority puts this before Go's own start. */
__attribute__((constructor(101))) static void note_host_actions(void) {
  for (int signal = 1; signal < NSIG; signal++) sigaction(signal, NULL, &host_actions[signal]);

  /* A fault cannot wait, and Go interrupts its own code with SIGURG. */
  const int never_held[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGURG};
  sigfillset(&held);
  for (size_t i = 0; i < sizeof never_held / sizeof *never_held; i++) sigdelset(&held, never_held[i]);
}

/* On meeting a thread, Go unblocks SIGCHLD, SIGPROF and SIGRTMIN, and SIGURG with
 * them. A SIGURG that is left pending thus arrives just then, before the thread is
 * on one of Go's stacks, and on_sigurg blocks the others again. */
static void prepare_to_meet_go(void) {
  sigset_t blocked = held;
  sigaddset(&blocked, SIGURG);
  pthread_sigmask(SIG_BLOCK, &blocked, NULL);
  meeting_go = 1;
  pthread_kill(pthread_self(), SIGURG);
}

static void on_sigurg(int signal, siginfo_t *info, void *context) {
  if (!meeting_go) {
    go_preemption.sa_sigaction(signal, info, context);
    return;
  }
  meeting_go = 0;
  sigset_t *mask_on_return = &((ucontext_t *)context)->uc_sigmask;
  for (int other = 1; other < NSIG; other++) {
    if (sigismember(&held, other) == 1) sigaddset(mask_on_return, other);
  }
}

/* Go keeps SIGSEGV, to turn a fault of its own into a panic, and passes on the host's.
 * It would do so with every signal blocked, and as .NET's handler throws instead of
 * returning, they would stay blocked. So its handler gets the mask of the host's. */
static void share_sigsegv(void) {
  const struct sigaction *host = &host_actions[SIGSEGV];
  struct sigaction shared;
  sigaction(SIGSEGV, NULL, &shared);
  shared.sa_mask = host->sa_mask;
  shared.sa_flags |= host->sa_flags & SA_NODEFER;
  if (host->sa_handler != SIG_DFL) sigaction(SIGSEGV, &shared, NULL);
}

static void share_sigurg(void) {
  sigaction(SIGURG, NULL, &go_preemption);
  struct sigaction shared = go_preemption;
  shared.sa_sigaction = on_sigurg;
  sigaction(SIGURG, &shared, NULL);
}

static void restore_host_actions(void) {
  for (int signal = 1; signal < NSIG; signal++) {
    if (signal == SIGSEGV || signal == SIGURG) continue;
    /* These stay on the alternate stack, since GODEBUG=asyncpreemptoff=1 defeats prepare_to_meet_go. */
    if (signal == SIGCHLD || signal == SIGPROF) continue;
    const struct sigaction *before = &host_actions[signal];
    struct sigaction now;
    if (sigaction(signal, NULL, &now) != 0) continue;
    if (now.sa_handler != before->sa_handler || now.sa_flags != before->sa_flags) sigaction(signal, before, NULL);
  }
  share_sigsegv();
  share_sigurg();
}

typedef struct {
  void *(*run)(void *);
  void *argument;
} go_thread;

static void *run_go_thread(void *allocated) {
  go_thread thread = *(go_thread *)allocated;
  free(allocated);
  prepare_to_meet_go();
  return thread.run(thread.argument);
}

int __real_pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*run)(void *), void *argument);

/* The linker sends this library's calls of pthread_create here. All are Go's, and
 * the first comes while the library loads, just after Go has set its handlers. */
__attribute__((visibility("hidden"))) int __wrap_pthread_create(pthread_t *id, const pthread_attr_t *attributes,
                                                                void *(*run)(void *), void *argument) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, restore_host_actions);

  go_thread *thread = malloc(sizeof *thread);
  if (!thread) return EAGAIN;
  *thread = (go_thread){run, argument};
  int error = __real_pthread_create(id, attributes, run_go_thread, thread);
  if (error) free(thread);
  return error;
}

void hold_signals(held_signals *before) {
  static __thread int has_met_go;
  pthread_sigmask(SIG_BLOCK, &held, before);
  if (has_met_go) return;
  has_met_go = 1;

  /* The meeting is an empty call, since a host that has taken SIGURG leaves it unguarded. */
  sigset_t during_call;
  pthread_sigmask(SIG_BLOCK, NULL, &during_call);
  prepare_to_meet_go();
  luck_free(0);
  meeting_go = 0;
  pthread_sigmask(SIG_SETMASK, &during_call, NULL);
}

void release_signals(const held_signals *before) { pthread_sigmask(SIG_SETMASK, before, NULL); }
