/* Acts as a game server does: it installs plain handlers once the library is loaded,
 * and is signalled while it rolls and solves. No handler may run on a stack of Go's. */
#include <dirent.h>
#include <luck.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Go unblocks the last two wherever it runs. */
static const int signals[] = {SIGALRM, SIGUSR1, SIGCHLD, SIGPROF};
enum { SIGNAL_COUNT = sizeof signals / sizeof *signals, ROLLERS = 20, SIGNALS_EACH = 25 };

static char stack[1 << 20] __attribute__((aligned(4096)));
static atomic_int handled, strays;
static luck_actor actor;
static luck_name hit;

static void require(int holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "FAIL: %s\n", what);
  exit(1);
}

static void handle(int signal) {
  if ((uintptr_t)&signal - (uintptr_t)stack >= sizeof stack) strays++;
  handled++;
}

static void mask_signals(int how) {
  sigset_t set;
  sigemptyset(&set);
  for (int i = 0; i < SIGNAL_COUNT; i++) sigaddset(&set, signals[i]);
  pthread_sigmask(how, &set, NULL);
}

/* This is the only thread of the host that takes signals, and the only one on that stack. */
static void *roll(void *unused) {
  mask_signals(SIG_UNBLOCK);
  for (int enough = handled + SIGNALS_EACH; handled < enough;) {
    require(luck_roll_many(actor, hit, 200, NULL, 0, NULL) == LUCK_OK, "a roll failed");
    require(luck_odds(actor, "hit.a + hit.b", NULL) == LUCK_OK, "the odds failed");
  }
  return unused;
}

static void *pester(void *unused) {
  for (unsigned i = 0;; i++) {
    kill(getpid(), signals[i % SIGNAL_COUNT]);
    usleep(100);
  }
  return unused;
}

/* The kernel seldom picks one of Go's threads for a signal, so each thread gets its own. */
static void signal_every_thread(void) {
  DIR *threads = opendir("/proc/self/task");
  require(threads != NULL, "cannot list the threads");
  for (struct dirent *thread; (thread = readdir(threads));) {
    for (int i = 0; i < SIGNAL_COUNT; i++) tgkill(getpid(), atoi(thread->d_name), signals[i]);
  }
  closedir(threads);
}

int main(void) {
  luck_value rules = luck_named("a.luck", luck_text("rule hit = { a: d20, b: sum(3 of d6) }"));
  luck_pack pack;
  require(!luck_load(&rules, 1, &pack, NULL) && !luck_new_actor(pack, 1, &actor, NULL) && !luck_find(pack, "hit", &hit, NULL),
          "cannot load the pack");

  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  for (int i = 0; i < SIGNAL_COUNT; i++) {
    require(!sigismember(&blocked, signals[i]), "a signal stayed blocked after a call");
    sigaction(signals[i], &(struct sigaction){.sa_handler = handle, .sa_flags = SA_RESTART}, NULL);
  }
  mask_signals(SIG_BLOCK);

  pthread_t pesterer, roller;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack, sizeof stack);
  pthread_create(&pesterer, NULL, pester, NULL);
  /* A thread's first call is a case of its own, so there are many threads, in turn. */
  for (int i = 0; i < ROLLERS; i++) {
    pthread_create(&roller, &attributes, roll, NULL);
    pthread_join(roller, NULL);
    signal_every_thread();
  }
  printf("%d of %d signals to late handlers were handled on another stack\n", strays, handled);
  return strays > 0;
}
