// psx-particles with psyqo's own types. MIT OR Apache-2.0.
//
// A unit of ours is one of the GTE's, which is `raw()` of psyqo's: a Vec3 of 0.05 is 205 units.

#pragma once

#include <pfx.h>

#include "psyqo/bump-allocator.hh"
#include "psyqo/gpu.hh"
#include "psyqo/matrix.hh"
#include "psyqo/ordering-table.hh"
#include "psyqo/primitives/common.hh"
#include "psyqo/vector.hh"

namespace pfx {

inline pfx_vector vector(const psyqo::Vec3 &it) { return pfx_units(it.x.raw(), it.y.raw(), it.z.raw()); }

// For pfx_view, pfx_place and pfx_set_rotation.
inline pfx_matrix matrix(const psyqo::Matrix33 &rotation, const psyqo::Vec3 &translation = {}) {
  pfx_matrix it = {{}, {translation.x.raw(), translation.y.raw(), translation.z.raw()}};
  for (unsigned row = 0; row < 3; row++) {
    it.m[row][0] = rotation.vs[row].x.raw();
    it.m[row][1] = rotation.vs[row].y.raw();
    it.m[row][2] = rotation.vs[row].z.raw();
  }
  return it;
}

// Uploads a TIM to the place that it names, and waits until that is done.
inline void upload(psyqo::GPU &gpu, const void *tim) {
  const auto *words = static_cast<const uint32_t *>(tim);
  const uint32_t *block = words + 2;
  for (unsigned blocks = words[1] & 8 ? 2 : 1; blocks > 0; blocks--, block += block[0] / 4) {
    psyqo::Rect region;
    region.pos.packed = block[1];
    region.size.packed = block[2];
    gpu.uploadToVRAM(reinterpret_cast<const uint16_t *>(block + 3), region);
  }
}

// Uploads the presets' sheet, and gives it to a layer.
inline int32_t useSheet(psyqo::GPU &gpu, uint32_t *system, int32_t layer) {
  upload(gpu, pfx_sheet());
  return pfx_set_texture(system, layer, pfx_sheet(), PFX_SHEET_BYTES);
}

// pfx_add_kit, and the upload of its texture. `file` is what was read from the disc, or null.
inline int32_t addKit(psyqo::GPU &gpu, uint32_t *system, int32_t layer, const pfx_kit &kit, const void *file = nullptr, size_t bytes = 0) {
  pfx_file_info info;
  const int32_t status = pfx_add_kit(system, layer, &kit, file, bytes, &info);
  if (status >= 0 && info.tim) upload(gpu, info.tim);
  return status;
}

// The view that the GTE has now, which must hold the camera's matrix. The game's polygons go in the table at their OTZ.
// `mode` is the one that the game draws in, and is put back after our packets.
template <size_t Slots, psyqo::Safe Safety>
pfx_view view(const psyqo::OrderingTable<Slots, Safety> &, const psyqo::PrimPieces::TPageAttr &mode) {
  pfx_view it;
  pfx_view_from_gte(&it, Slots, 0);
  uint16_t bits;
  __builtin_memcpy(&bits, &mode, sizeof bits);
  it.keep_mode = bits;
  return it;
}

// Draws into a table, with as much of `packets` as that takes.
template <size_t Slots, psyqo::Safe Safety, size_t Bytes, psyqo::Safe Checked>
int32_t draw(uint32_t *system, const pfx_view &view, psyqo::OrderingTable<Slots, Safety> &table, psyqo::BumpAllocator<Bytes, Checked> &packets) {
  // The allocator shows its place only by giving something out, and it must not clear what we have written.
  struct Word { Word() {} uint32_t value; };
  struct Block { Block() {} uint32_t values[64]; };
  uint32_t spare, *start = &spare;
  const size_t room = packets.remaining() / 4 - (packets.remaining() % 4 != 0 && packets.remaining() >= 4);
  if (room > 0) start = &packets.template allocate<Word>().value;
  pfx_target target = {reinterpret_cast<uint32_t *>(table.m_table + 1), Slots, 0, start, start + room};
  const int32_t status = pfx_draw(system, &view, &target, nullptr);
  ptrdiff_t owed = target.next - start - 1;
  for (; owed >= 64; owed -= 64) packets.template allocate<Block>();
  for (; owed > 0; owed--) packets.template allocate<Word>();
  return status;
}

}  // namespace pfx
