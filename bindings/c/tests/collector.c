/* Acts as a garbage collector does: it has a handler before the library is loaded,
 * and signals a thread that is busy rolling. The handler must run on that thread's stack. */
#include <dlfcn.h>
#include <luck.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define CALL(name, ...) ((__typeof__(name) *)dlsym(library, #name))(__VA_ARGS__)

static void *library;
static char stack[1 << 20] __attribute__((aligned(4096)));
static atomic_int strays, done;
static sem_t handled;

static void handle(int signal) {
  if ((uintptr_t)&signal - (uintptr_t)stack >= sizeof stack) strays++;
  sem_post(&handled);
}

static void *roll(void *unused) {
  luck_value rules = luck_named("a.luck", luck_text("rule pool = 100d6"));
  uint64_t pack, actor, pool;
  if (CALL(luck_load, &rules, 1, &pack, NULL) || CALL(luck_new_actor, pack, 1, &actor, NULL) || CALL(luck_find, pack, "pool", &pool, NULL)) abort();
  sem_post(&handled);
  while (!done) CALL(luck_roll, actor, pool, NULL, 0, NULL);
  return unused;
}

int main(void) {
  int signals[] = {SIGRTMIN, SIGPWR};
  for (int i = 0; i < 2; i++) sigaction(signals[i], &(struct sigaction){.sa_handler = handle}, NULL);
  sem_init(&handled, 0, 0);
  if (!(library = dlopen("luck/lib/libluck.so", RTLD_NOW))) return puts(dlerror()), 1;

  pthread_t roller;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack, sizeof stack);
  pthread_create(&roller, &attributes, roll, NULL);
  for (int i = 0; sem_wait(&handled), i < 200; i++) pthread_kill(roller, signals[i % 2]);
  done = 1;
  pthread_join(roller, NULL);
  printf("%d of 200 signals were handled on another stack\n", strays);
  return strays > 0;
}
