// psx-particles with PSn00bSDK's own types. MIT OR Apache-2.0.

#ifndef PFX_PSN00B_H
#define PFX_PSN00B_H

#include <pfx.h>
#include <psxgpu.h>
#include <psxgte.h>

static inline pfx_vector pfx_psn00b_vector(const VECTOR *it) { return pfx_units(it->vx, it->vy, it->vz); }
static inline pfx_vector pfx_psn00b_svector(const SVECTOR *it) { return pfx_units(it->vx, it->vy, it->vz); }

// For pfx_view, pfx_place and pfx_set_rotation.
static inline const pfx_matrix *pfx_psn00b_matrix(const MATRIX *it) { return (const pfx_matrix *)(const void *)it; }

// Uploads a TIM to the place that it names, and waits until that is done.
static inline void pfx_psn00b_upload(const void *tim) {
  TIM_IMAGE image;
  GetTimInfo((const uint32_t *)tim, &image);
  LoadImage(image.prect, image.paddr);
  if (image.mode & 8) LoadImage(image.crect, image.caddr);
  DrawSync(0);
}

// Uploads the presets' sheet, and gives it to a layer.
static inline int32_t pfx_psn00b_use_sheet(uint32_t *system, int32_t layer) {
  pfx_psn00b_upload(pfx_sheet());
  return pfx_set_texture(system, layer, pfx_sheet(), PFX_SHEET_BYTES);
}

// pfx_add_kit, and the upload of its texture. `file` is what was read from the disc, or null.
static inline int32_t pfx_psn00b_add_kit(uint32_t *system, int32_t layer, const pfx_kit *kit, const void *file, size_t file_bytes) {
  pfx_file_info info;
  const int32_t status = pfx_add_kit(system, layer, kit, file, file_bytes, &info);
  if (status >= 0 && info.tim) pfx_psn00b_upload(info.tim);
  return status;
}

// The view that the GTE has now, which must hold the camera's matrix. The game's polygons go in slot `OTZ >> otz_shift`
// of `slots`. `env` gives the viewport, and the draw mode that is put back after our packets.
static inline int32_t pfx_psn00b_view(pfx_view *view, uint32_t slots, uint32_t otz_shift, const DRAWENV *env) {
  const int32_t status = pfx_view_from_gte(view, slots, otz_shift);
  if (status < 0) return status;
  view->x = -env->ofs[0];
  view->y = -env->ofs[1];
  view->width = env->clip.w;
  view->height = env->clip.h;
  view->keep_mode = env->tpage | (env->dtd & 1) << 9 | (env->dfe & 1) << 10;
  return 0;
}

// Draws into a table from ClearOTagR, and the packet buffer from `*next` to `end`. It moves `*next` on.
static inline int32_t pfx_psn00b_draw(uint32_t *system, const pfx_view *view, uint32_t *table, uint32_t slots, uint8_t **next, uint8_t *end) {
  pfx_target target = {table, slots, 0, (uint32_t *)(void *)*next, (uint32_t *)(void *)end};
  const int32_t status = pfx_draw(system, view, &target, NULL);
  *next = (uint8_t *)target.next;
  return status;
}

#endif
