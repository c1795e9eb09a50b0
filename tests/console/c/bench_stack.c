/* The most stack that each kind of call takes. Each of the PRESETS is lit, turned and scaled among colliders, so near the
 * camera that much of it is cut. */

#include <pfx.h>

#include "console.h"
#include "report.h"

enum { SLOTS = 256, WORDS = 30000, PAINTED = 2048 };
enum { START, PLAY, STEP, LANDING, DRAW, STATELESS_INIT, STATELESS_DRAW, KINDS };

static const uint32_t PAINT = 0xA5C35A3C;

static uint32_t table[SLOTS], packets[WORDS], deepest[KINDS];
static uint32_t effects[PFX_SYSTEM_BYTES(3, 1100, 16, 40, 16, 2000) / 4], stateless[PFX_STATELESS_BYTES(3) / 4];
static int32_t result, has_succeeded[KINDS];

/* Sets `result`. Nothing lives under the stack pointer, since interrupts are off. */
#define GAUGE(kind, call)                                                               \
  do {                                                                                  \
    volatile uint32_t *top;                                                             \
    int32_t words = PAINTED;                                                            \
    __asm__ volatile("move %0, $sp" : "=r"(top));                                       \
    for (int32_t word = 1; word <= PAINTED; word++) top[-word] = PAINT;                 \
    result = (call);                                                                    \
    has_succeeded[kind] |= result >= 0;                                                 \
    while (words > 0 && top[-words] == PAINT) words--;                                  \
    if (4 * (uint32_t)words > deepest[kind]) deepest[kind] = 4 * (uint32_t)words;       \
  } while (0)

/* The same, for a call that must succeed. */
#define MUST(kind, call)       \
  do {                         \
    GAUGE(kind, call);         \
    if (result < 0) return -1; \
  } while (0)

static uint32_t dusk(void *context, const pfx_vector *place) {
  (void)context, (void)place;
  return 0x808080;
}

static int32_t play(const char *name, const pfx_view *view) {
  static const pfx_config config = {3, 1100, 16, 40, 16, 2000, 30, 1};
  static const pfx_material material = {.page = PFX_SHEET_PAGE, .palette = PFX_SHEET_PALETTE, .lit = 1};
  static const pfx_shape shapes[] = {{.kind = PFX_SHAPE_FLOOR},
                                     {.kind = PFX_SHAPE_SPHERE, .center = {0, PFX_INT(-60), 0}, .size = {PFX_INT(20), 0, 0}}};
  static const pfx_matrix turns[] = {{{{0, 0, 4096}, {0, 4096, 0}, {-4096, 0, 0}}, {0}}, {{{0, 0, -4096}, {0, 4096, 0}, {4096, 0, 0}}, {0}}};
  static const pfx_vector target = {PFX_INT(30), 0, 0};
  static const pfx_place place = {.position = {0, PFX_INT(-30), 0}, .target = &target};
  static pfx_effect copy;

  MUST(START, pfx_init(effects, sizeof effects, &config));
  MUST(START, pfx_set_material(effects, PFX_MAIN_LAYER, &material));
  for (unsigned shape = 0; shape < 2; shape++) MUST(START, pfx_add_collider(effects, &shapes[shape], NULL, PFX_ANY, PFX_ANY));
  MUST(START, pfx_copy_preset(&copy, name));
  MUST(START, pfx_add_effect(effects, PFX_MAIN_LAYER, &copy));
  const int32_t effect = result;
  MUST(PLAY, pfx_play(effects, effect, &place));
  const int32_t emitter = result;
  GAUGE(STATELESS_INIT, pfx_stateless_init_preset(stateless, sizeof stateless, 3, NULL, name));
  GAUGE(STATELESS_INIT, pfx_stateless_init(stateless, sizeof stateless, 3, &material, &copy, effects));

  for (int32_t tick = 0; tick < 40; tick++) {
    MUST(PLAY, pfx_set_rotation_and_scale(effects, emitter, &turns[tick % 2], PFX_FIXED(1.2)));
    if (tick == 20) MUST(PLAY, pfx_burst(effects, effect, &place, 4));
    MUST(DRAW, pfx_watch(effects, view, 1));
    if (tick % 4 == 3) {
      /* That is refused once its emitter has finished. */
      GAUGE(LANDING, pfx_step_landing(effects, shapes, 2, PFX_INT(8), emitter, NULL, NULL));
    }
    MUST(STEP, tick % 2 ? pfx_step(effects) : pfx_advance(effects, PFX_FIXED(0.04), NULL, NULL));
    clear_table(table, SLOTS);
    pfx_target onto = {table, SLOTS, 0, packets, packets + WORDS};
    MUST(DRAW, pfx_draw(effects, view, &onto, NULL));
    const pfx_moment now = {.time = PFX_FIXED(1.0 / 16) * tick};
    MUST(STATELESS_DRAW, pfx_stateless_draw(stateless, &now, view, &onto, NULL));
  }
  return 0;
}

int main(void) {
  static const char *const names[] = {PRESETS};
  static const char *const keys[KINDS] = {"start=", " play=", " step=", " landing=", " draw=", " stateless_init=", " stateless_draw="};
  pfx_view view;
  pfx_view_init(&view);
  view.position = (pfx_vector){PFX_INT(10), PFX_INT(-30), PFX_INT(-40)};
  view.look_at = (pfx_vector){0, PFX_INT(-20), PFX_INT(50)};
  view.light = dusk;
  view.between_ticks = 1;

  volatile char *text = mailbox.text;
  for (unsigned preset = 0; preset < sizeof names / sizeof *names; preset++) {
    if (play(names[preset], &view) < 0) {
      say(text, pfx_last_error(effects), preset);
      finish();
      return 1;
    }
  }
  /* A kind that was always refused gives no figure, which fails the benchmark. */
  for (unsigned kind = 0; kind < KINDS; kind++) {
    if (has_succeeded[kind]) text = say(text, keys[kind], deepest[kind]);
  }
  finish();
  return 0;
}
