/* Times the kit's courtyard over the same frames as the Rust one. */

#include "courtyard.h"
#include "report.h"

/* Timer 2 counts every eighth cycle. */
static uint32_t since(uint32_t then) { return ((IO(0x120) - then) & 65535) * 8; }

int main(void) {
  pfx_view view;
  uint32_t sum = 0, drawn = 0;
  IO(0x124) = 0x200;
  if (start(&view) < 0) return 1;
  for (int32_t frame = 0; frame < 270; frame++) {
    uint32_t then = IO(0x120);
    step(frame);
    uint32_t cycles = since(then);
    clear_table(table, SLOTS);
    then = IO(0x120);
    const int32_t count = draw(&view);
    cycles += since(then);
    if (frame >= 150) sum += cycles, drawn += (uint32_t)count;
    show(table, SLOTS, frame % 2 * 256);
  }
  say(say(mailbox.text, "mean=", sum / 120), " drawn=", drawn / 120);
  finish();
  return 0;
}
