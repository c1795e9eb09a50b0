/* A 2D game, which exits with 0 if each call reaches the 2D code and refuses what it should. */

#include <pfx.h>

volatile struct { char magic[16]; uint32_t state, code, rest[4]; char text[256]; } mailbox = {.magic = "pfx-mailbox-v1\xA5\x5A"};

PFX_SYSTEM(flat, 2, 20, 1, 1, 0, 0);
#ifdef BOTH
static uint32_t solid[PFX_SYSTEM_BYTES(3, 20, 1, 1, 0, 0) / 4];
#endif

static int32_t burst(uint32_t *system, int32_t count) {
  pfx_effect effect;
  const pfx_place place = {.position = {PFX_FIXED(1.5), PFX_RATIO(count, 2), PFX_INT(count)}};
  pfx_particle particle;
  pfx_effect_init(&effect);
  if (pfx_burst(system, pfx_add_effect(system, PFX_MAIN_LAYER, &effect), &place, (uint16_t)count) != count) return -1;
  return pfx_get_particles(system, &particle, 1) == 1 ? particle.position.z >> 16 : -1;
}

int main(void) {
  int is_right = pfx_step(flat) == PFX_ERROR_UNINITIALIZED && pfx_step(NULL) == PFX_ERROR_NULL;
  is_right &= PFX_START(flat, 50) == 0 && pfx_link(flat, PFX_FEATURE(2, Rect)) == 0 && burst(flat, 7) == 0;
#ifdef BOTH
  const pfx_config config = {.dimensions = 3, .particles = 20, .effects = 1, .streams = 1, .hz = 60};
  is_right &= (pfx_init)(solid, sizeof solid, &config) == 0 && burst(solid, 9) == 9 && pfx_step(flat) == 0;
  is_right &= pfx_link(flat, PFX_FEATURE(3, Rect)) == PFX_ERROR_RANGE && (pfx_init)(solid, 0, NULL) == PFX_ERROR_NULL;
#endif
  mailbox.code = !is_right;
  mailbox.state = 1;
  return 0;
}
