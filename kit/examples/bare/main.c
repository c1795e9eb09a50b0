/* A game with no SDK. It plays the courtyard for three seconds, and then leaves its last picture up. */

#include "courtyard.h"

int main(void) {
  pfx_view view;
  if (start(&view) < 0) return 1;
  for (int32_t frame = 0; frame < 200; frame++) {
    step(frame);
    clear_table(table, SLOTS);
    draw(&view);
    show(table, SLOTS, frame % 2 * 256);
  }
  return 0;
}
