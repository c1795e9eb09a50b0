/* An ordinary moment of a 3D game: six braziers with haze, rain that splashes, sparks, a blast each second and a few wisps. */

#include <pfx.h>

#include "console.h"
#include "courtyard_effects.h"

enum { SLOTS = 512, WORDS = 4000 };

static uint32_t table[SLOTS], packets[WORDS];

PFX_SYSTEM(particles, 3, 500, COURTYARD_EFFECTS, 40, 0, COURTYARD_SPARE(500));

static int32_t play(int32_t effect, int32_t x, int32_t y, int32_t z) {
  const pfx_place place = {.position = pfx_units(x, y, z)};
  return pfx_play(particles, effect, &place);
}

/* Returns a negative error code if anything was refused. */
static int32_t start(pfx_view *view) {
  static const pfx_shape floor = {.kind = PFX_SHAPE_FLOOR};
  pfx_file_info info;
  start_display();
  if (PFX_START(particles, 60) < 0 || pfx_add_kit(particles, PFX_MAIN_LAYER, &courtyard_kit, NULL, 0, &info) < 0) return -1;
  upload_tim(info.tim);

  int32_t status = pfx_add_collider(particles, &floor, NULL, PFX_ANY, PFX_ANY) | pfx_view_init(view);
  for (int32_t x = -150; x <= 150; x += 60) {
    status |= play(courtyard_effects.brazier, x, -30, 40);
    status |= play(courtyard_effects.haze, x, -60, 40);
  }
  status |= play(courtyard_effects.shower, 0, -200, 0);
  status |= play(courtyard_effects.wisp, -60, -90, -40);

  /* The camera is at (0, -120, -380), and looks a little down. */
  static const pfx_matrix camera = {{{4096, 0, 0}, {0, 4028, -742}, {0, 742, 4028}}, {0, 49, 395}};
  view->matrix = &camera;
  view->far_depth = PFX_INT(1000);
  return status;
}

/* A sword's hit three times a second, and a blast once. */
static void step(int32_t frame) {
  if (frame % 20 == 0) {
    const pfx_place hit = {.position = pfx_units(frame % 7 * 25 - 80, -40, -60), .tint = {192, 255, 192}};
    pfx_burst(particles, courtyard_effects.chips, &hit, 16);
  }
  if (frame % 60 == 5) {
    const pfx_place blast = {.position = pfx_units(70, -40, -30)};
    pfx_burst(particles, courtyard_effects.blast, &blast, 24);
    pfx_burst(particles, courtyard_effects.chips, &blast, 30);
  }
  pfx_step(particles);
}

/* Returns how many particles it drew. */
static int32_t draw(const pfx_view *view) {
  pfx_target target = {table, SLOTS, 0, packets, packets + WORDS};
  return pfx_draw(particles, view, &target, NULL);
}
