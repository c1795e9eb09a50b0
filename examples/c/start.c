/* What an SDK would do before main, and the memcpy that it would bring. */

#include <stddef.h>

extern char __bss_start[], __bss_end[];
int main(void);

void *memcpy(void *to, const void *from, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
  return to;
}

void *memset(void *to, int value, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) ((volatile char *)to)[i] = (char)value;
  return to;
}

/* The loader sets the stack from the EXE's header. */
__attribute__((section(".text.start"))) void _start(void) {
  __asm__ volatile("mtc0 %0, $12" : : "r"(0x40000000)); /* GTE on, interrupts off */
  memset(__bss_start, 0, (size_t)(__bss_end - __bss_start));
  main();
  for (;;) {}
}
