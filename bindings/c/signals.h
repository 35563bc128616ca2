/* Keeps the host's signal handlers off Go's stacks during a call. signals_linux.c says why. */
#ifdef __linux__

#include <signal.h>

typedef sigset_t held_signals;
__attribute__((visibility("hidden"))) void hold_signals(held_signals *before);
__attribute__((visibility("hidden"))) void release_signals(const held_signals *before);

#else

typedef int held_signals;
static inline void hold_signals(held_signals *before) { (void)before; }
static inline void release_signals(const held_signals *before) { (void)before; }

#endif
