// A PSn00bSDK game: a flame circles a cube, and sparks that were read from the disc bounce about it.
// Every line that the particles add has `pfx` in it.

#include <inline_c.h>
#include <psxcd.h>
#include <psxgpu.h>
#include <psxgte.h>

#include <pfx_psn00b.h>
#include "fire_effects.h"   // pfx writes this from fire.toml,
#include "sparks_effects.h" // and pfx writes this from sparks.toml.

enum { SLOTS = 256, OTZ_SHIFT = 2, SIDE = 60 };

typedef struct {
  DISPENV display;
  DRAWENV draw;
  uint32_t table[SLOTS], packets[4000];
} Frame;

static Frame frames[2];

enum { MOST = FIRE_PARTICLES + SPARKS_PARTICLES };
PFX_SYSTEM(particles, 3, MOST, FIRE_EFFECTS + SPARKS_EFFECTS, FIRE_STREAMS + SPARKS_STREAMS, 0,
           FIRE_SPARE(MOST) + SPARKS_SPARE(MOST));

static void start_console(void) {
  ResetGraph(0);
  for (int i = 0; i < 2; i++) {
    SetDefDispEnv(&frames[i].display, 0, 240 * i, 320, 240);
    SetDefDrawEnv(&frames[i].draw, 0, 240 * i, 320, 240);
    setRGB0(&frames[i].draw, 16, 20, 40);
    frames[i].draw.isbg = 1;
  }
  SetDispMask(1);
  FntLoad(960, 0);
  InitGeom();
  gte_SetGeomOffset(160, 120);
  gte_SetGeomScreen(160);
  CdInit();
}

// Returns the file's length, or zero.
static size_t read_file(const char *path, uint32_t *sectors, size_t room) {
  CdlFILE file;
  if (!CdSearchFile(&file, path) || (size_t)file.size > room) return 0;
  CdControl(CdlSetloc, &file.pos, NULL);
  CdRead((file.size + 2047) / 2048, sectors, CdlModeSpeed);
  return CdReadSync(0, NULL) < 0 ? 0 : file.size;
}

static uint8_t *add_cube(uint32_t *table, uint8_t *next) {
  // A corner's number has a bit for each axis on which it is at the high end.
  static const uint8_t faces[5][4] = {{0, 1, 2, 3}, {5, 4, 7, 6}, {4, 0, 6, 2}, {1, 5, 3, 7}, {4, 5, 0, 1}};
  for (int face = 0; face < 5; face++) {
    SVECTOR corners[4];
    for (int i = 0; i < 4; i++) {
      const int corner = faces[face][i];
      corners[i] = (SVECTOR){corner & 1 ? SIDE : -SIDE, corner & 2 ? SIDE : -SIDE, corner & 4 ? SIDE : -SIDE, 0};
    }
    POLY_F4 *quad = (POLY_F4 *)next;
    int32_t area, otz;
    gte_ldv3(&corners[0], &corners[1], &corners[2]);
    gte_rtpt();
    gte_nclip();
    gte_stopz(&area);
    if (area <= 0) continue;
    gte_stsxy0(&quad->x0);
    gte_ldv0(&corners[3]);
    gte_rtps();
    gte_stsxy3(&quad->x1, &quad->x2, &quad->x3);
    gte_avsz4();
    gte_stotz(&otz);
    setPolyF4(quad);
    setRGB0(quad, 40 + 12 * face, 70 + 14 * face, 90 + 16 * face);
    addPrim(&table[otz >> OTZ_SHIFT], quad);
    next += sizeof *quad;
  }
  return next;
}

int main(void) {
  start_console();

  static uint32_t sectors[(SPARKS_FILE_BYTES + 2047) / 2048 * 512];
  const size_t length = read_file("\\SPARKS.PFX;1", sectors, sizeof sectors);

  PFX_START(particles, GetVideoMode() == MODE_PAL ? 50 : 60);
  pfx_psn00b_add_kit(particles, PFX_MAIN_LAYER, &fire_kit, NULL, 0);
  pfx_psn00b_add_kit(particles, PFX_MAIN_LAYER, &sparks_kit, sectors, length);

  const pfx_shape floor = {.kind = PFX_SHAPE_FLOOR, .center = pfx_units(0, SIDE, 0)};
  pfx_add_collider(particles, &floor, NULL, PFX_ANY, PFX_ANY);
  pfx_play(particles, sparks_effects.sparks, &(pfx_place){.position = pfx_units(0, -SIDE, 0)});
  const int32_t flame = pfx_play(particles, fire_effects.flame, &(pfx_place){.position = pfx_units(130, 40, 0)});

  for (int time = 0;; time++) {
    Frame *frame = &frames[time % 2];
    uint8_t *next = (uint8_t *)frame->packets, *end = next + sizeof frame->packets;
    ClearOTagR(frame->table, SLOTS);

    MATRIX camera;
    RotMatrix(&(SVECTOR){220, 400, 0, 0}, &camera);
    TransMatrix(&camera, &(VECTOR){0, 0, 290});
    gte_SetRotMatrix(&camera);
    gte_SetTransMatrix(&camera);
    next = add_cube(frame->table, next);
    next = FntSort(frame->table, next, 8, 12, "PSN00BSDK");
    next = FntSort(frame->table, next, 8, 220, pfx_diagnose(particles));

    pfx_move_to(particles, flame, pfx_units(icos(12 * time) / 32, 40, isin(12 * time) / 32));
    pfx_step(particles);
    pfx_view view;
    pfx_psn00b_view(&view, SLOTS, OTZ_SHIFT, &frame->draw);
    pfx_psn00b_draw(particles, &view, frame->table, SLOTS, &next, end);

    DrawSync(0);
    VSync(0);
    PutDispEnv(&frames[1 - time % 2].display);
    DrawOTagEnv(&frame->table[SLOTS - 1], &frame->draw);
  }
}
