/* The little of an SDK that the C examples need. */

#include <stdint.h>

#define IO(offset) (*(volatile uint32_t *)(0x1F801000 + (offset)))
#define GP0 IO(0x810)
#define GP1 IO(0x814)
#define XY(x, y) ((uint32_t)(y) << 16 | (uint32_t)(x))

static inline void wait_for_gpu(void) {
  while (IO(0x0A8) & 1 << 24 || !(GP1 & 1 << 26)) {}
}

/* Uploads one block of a TIM, and returns the next. */
static inline const uint32_t *upload(const uint32_t *block) {
  wait_for_gpu();
  GP0 = 0xA0000000;
  for (uint32_t word = 1; word < block[0] / 4; word++) GP0 = block[word];
  return block + block[0] / 4;
}

/* Draws a table on the picture at VRAM row `top`, and shows that at the next vertical blank. */
static inline void show(const uint32_t *table, unsigned slots, uint32_t top) {
  const uint32_t setup[] = {0xE1000600, 0xE3000000 | top << 10, 0xE4000000 | (top + 239) << 10 | 319,
                            0xE5000000 | top << 11, 0x02000000, XY(0, top), XY(320, 240)};
  wait_for_gpu();
  for (unsigned word = 0; word < sizeof setup / 4; word++) GP0 = setup[word];
  __asm__ volatile("" : : : "memory");
  GP1 = 0x04000002;
  IO(0x0F0) |= 1 << 11;
  IO(0x0A0) = (uint32_t)&table[slots - 1];
  IO(0x0A8) = 0x01000401;
  wait_for_gpu();
  IO(0x070) = ~1u;
  while (!(IO(0x070) & 1)) {}
  GP1 = 0x05000000 | top << 10;
}

/* For one that has a palette. */
static inline void upload_tim(const void *tim) { upload(upload((const uint32_t *)tim + 2)); }

static inline void start_display(void) {
  const uint32_t display[] = {0, 0x08000001, 0x06C58258, 0x07040010, 0x03000000};
  for (unsigned word = 0; word < sizeof display / 4; word++) GP1 = display[word];
}

static inline void clear_table(uint32_t *table, unsigned slots) {
  table[0] = 0xFFFFFF;
  for (unsigned slot = 1; slot < slots; slot++) table[slot] = (uint32_t)&table[slot - 1] & 0xFFFFFF;
}
