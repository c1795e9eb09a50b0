/* Gives figures to the benchmark, as "key=value". */

#include <stdint.h>

volatile struct { char magic[16]; uint32_t state, rest[5]; char text[256]; } mailbox = {.magic = "pfx-mailbox-v1\xA5\x5A"};

/* Returns where the next one goes. */
static volatile char *say(volatile char *text, const char *key, uint32_t value) {
  while (*key) *text++ = *key++;
  for (uint32_t place = 1000000; place; place /= 10) *text++ = (char)('0' + value / place % 10);
  return text;
}

/* Only a failure carries text. */
static void finish(void) { mailbox.state = 2; }
