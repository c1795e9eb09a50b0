/* A C game with its own ordering table, packet buffer and polygons. It plays for two seconds, and then
 * leaves its last picture up. `cargo xtask build` makes target/psx/c_game.exe from it. */

#include <pfx.h>

#include "console.h"

enum { SLOTS = 256, WORDS = 8000 };

static uint32_t table[SLOTS], packets[WORDS], sheet[PFX_SHEET_BYTES / 4];
static uint32_t stars[PFX_STATELESS_BYTES(1) / 4];
static uint32_t pool[PFX_POOL_BYTES(64) / 4];
static uint32_t effects[PFX_SYSTEM_BYTES(3, 500, 4, 4, 16, 0) / 4];

/* From `pfx build docs/campfire.toml`, which printed 927. A game might read it off its disc instead. */
__asm__(".pushsection .rodata; campfire: .incbin \"docs/campfire.pfx\"; campfire_end: .balign 4; .popsection");
extern const uint8_t campfire[], campfire_end[];
static uint32_t loaded[PFX_FILE_BYTES(927) / 4];

static void add_wall(pfx_target *target, unsigned slot) {
  const uint32_t quad[] = {0x28604030, XY(170, 110), XY(230, 100), XY(170, 190), XY(230, 200)};
  uint32_t *node = target->next;
  *target->next++ = 5u << 24 | table[slot];
  for (unsigned word = 0; word < 5; word++) *target->next++ = quad[word];
  table[slot] = (uint32_t)node & 0xFFFFFF;
}

/* Returns a negative error code if anything was refused. */
static int32_t start_effects(void) {
  static const pfx_config config = {
      .dimensions = 3, .particles = 500, .effects = 4, .streams = 4, .events = 16, .hz = 60, .seed = 1};
  static const pfx_material material = {.page = PFX_SHEET_PAGE, .palette = PFX_SHEET_PALETTE};
  static const pfx_shape floor = {.kind = PFX_SHAPE_FLOOR, .center = {0, PFX_FIXED(60), 0}};
  static const pfx_force wind = {.kind = PFX_FORCE_WIND, .vector = {PFX_FIXED(40), 0, 0}};
  static const pfx_color colors[] = {{255, 255, 255}, {40, 120, 255}};
  static const pfx_svector nozzle = {0, 50, 0, 0}, hearth = {-90, 50, 0, 0};

  pfx_effect jet;
  pfx_effect_init(&jet);
  jet.name = "jet";
  jet.rate = PFX_FIXED(150);
  jet.spread = PFX_FIXED(25);
  jet.speed[0] = PFX_FIXED(150);
  jet.speed[1] = PFX_FIXED(220);
  jet.gravity.y = PFX_FIXED(300);
  jet.lifetime[1] = PFX_FIXED(1.8);
  jet.color_over_life = colors;
  jet.color_count = 2;
  jet.reports_events = 1;

  int32_t status = pfx_init(effects, sizeof effects, &config);
  status |= pfx_set_material(effects, PFX_MAIN_LAYER, &material);
  status |= pfx_add_collider(effects, &floor, NULL, PFX_ANY, PFX_ANY);
  status |= pfx_add_force(effects, &wind, PFX_ANY, PFX_ANY);
  pfx_place place = {.position = pfx_from_svector(&nozzle)};
  status |= pfx_play(effects, pfx_add_effect(effects, PFX_MAIN_LAYER, &jet), &place);
  place.position = pfx_from_svector(&hearth);
  status |= pfx_play(effects, pfx_add_preset(effects, PFX_MAIN_LAYER, "flame"), &place);
  place.position.x = PFX_FIXED(110);
  status |= pfx_file_load(loaded, sizeof loaded, campfire, campfire_end - campfire);
  return status | pfx_play(effects, pfx_add_loaded(effects, PFX_MAIN_LAYER, loaded, "fire"), &place);
}

/* 600 stars that take no slots and no step. */
static int32_t start_stars(void) {
  pfx_effect sky;
  pfx_effect_init(&sky);
  sky.name = "sky";
  sky.burst = 600;
  sky.region = PFX_REGION_BOX;
  sky.region_size = (pfx_vector){PFX_FIXED(400), PFX_FIXED(150), 0};
  sky.speed[0] = sky.speed[1] = PFX_FIXED(4);
  sky.lifetime[0] = sky.lifetime[1] = PFX_FIXED(30);
  sky.look = PFX_LOOK_DOT;
  return pfx_stateless_init(stars, sizeof stars, 3, NULL, &sky, NULL);
}

int main(void) {
  start_display();
  if ((pfx_copy_sheet(sheet, sizeof sheet) | pfx_pool_init(pool, sizeof pool, 64) | start_effects() | start_stars()) < 0) {
    return 1;
  }
  upload_tim(sheet);

  static const pfx_matrix camera = {{{4096, 0, 0}, {0, 4096, 0}, {0, 0, 4096}}, {0, 0, 256}};
  pfx_view view;
  pfx_view_init(&view);
  view.matrix = &camera;
  view.depth_shift = 2;

  uint32_t rng = 1;
  for (uint32_t frame = 0; frame < 120; frame++) {
    pfx_step(effects);
    /* A spark in the corner for each drop that hits the floor. */
    pfx_event events[16];
    const int32_t count = pfx_get_events(effects, events, 16);
    for (int32_t i = 0; i < count; i++) {
      static const pfx_pool_birth spark = {40, 40, {255, 200, 0}, 30};
      if (events[i].kind == PFX_HIT) pfx_pool_burst(pool, &rng, &spark, 1, 16, 0);
    }
    pfx_pool_update(pool, 1);

    clear_table(table, SLOTS);
    pfx_target target = {table, SLOTS, 0, packets, packets + WORDS};
    add_wall(&target, 64);
    pfx_draw(effects, &view, &target, NULL);
    const pfx_moment now = {.time = PFX_FIXED(1.0 / 60) * frame, .position = {0, PFX_FIXED(-150), PFX_FIXED(400)}};
    pfx_stateless_draw(stars, &now, &view, &target, NULL);
    pfx_pool_draw(pool, &target, 0, 0, 0);
    show(table, SLOTS, frame % 2 * 256);
  }
  return 0;
}
