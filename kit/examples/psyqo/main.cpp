// A psyqo game: a flame circles a cube, and sparks that were read from the disc bounce about it.
// Every line that the particles add has `pfx` in it.

#include "psyqo-paths/cdrom-loader.hh"
#include "psyqo/application.hh"
#include "psyqo/cdrom-device.hh"
#include "psyqo/font.hh"
#include "psyqo/gte-kernels.hh"
#include "psyqo/gte-registers.hh"
#include "psyqo/iso9660-parser.hh"
#include "psyqo/primitives/quads.hh"
#include "psyqo/soft-math.hh"
#include "psyqo/trigonometry.hh"

#include <pfx_psyqo.hpp>
#include "fire_effects.h"    // pfx writes this from fire.toml,
#include "sparks_effects.h"  // and pfx writes this from sparks.toml.

namespace {

namespace GTE = psyqo::GTE;
using GTE::PseudoRegister;
using GTE::Register;

constexpr int SLOTS = 240, SIDE = 60;

constexpr int MOST = FIRE_PARTICLES + SPARKS_PARTICLES;
PFX_SYSTEM(particles, 3, MOST, FIRE_EFFECTS + SPARKS_EFFECTS, FIRE_STREAMS + SPARKS_STREAMS, 0,
           FIRE_SPARE(MOST) + SPARKS_SPARE(MOST));

psyqo::Vec3 units(int x, int y, int z) {
  using Fixed = psyqo::FixedPoint<>;
  return {.x = Fixed(x, Fixed::RAW), .y = Fixed(y, Fixed::RAW), .z = Fixed(z, Fixed::RAW)};
}

struct Frame {
  psyqo::OrderingTable<SLOTS> table;
  psyqo::BumpAllocator<16000> packets;
  psyqo::Fragments::SimpleFragment<psyqo::Prim::FastFill> clear;
};

class Game final : public psyqo::Application {
  void prepare() override;
  void start() override;
  void frame() override;
  void addCube(Frame &frame);

  psyqo::CDRomDevice m_cdrom;
  psyqo::ISO9660Parser m_parser{&m_cdrom};
  psyqo::paths::CDRomLoader m_loader;
  psyqo::Font<> m_font;
  psyqo::Trig<> m_trig;
  psyqo::Angle m_angle = 0;
  Frame m_frames[2];
  int32_t m_flame = 0;
} game;

void Game::prepare() {
  psyqo::GPU::Configuration config;
  config.set(psyqo::GPU::Resolution::W320).set(psyqo::GPU::VideoMode::AUTO);
  config.set(psyqo::GPU::ColorMode::C15BITS).set(psyqo::GPU::Interlace::PROGRESSIVE);
  gpu().initialize(config);
  m_cdrom.prepare();
}

void Game::start() {
  m_font.uploadSystemFont(gpu());
  GTE::write<Register::OFX, GTE::Safe>(160 << 16);
  GTE::write<Register::OFY, GTE::Safe>(120 << 16);
  GTE::write<Register::H, GTE::Safe>(160);
  GTE::write<Register::ZSF3, GTE::Safe>(SLOTS / 3);
  GTE::write<Register::ZSF4, GTE::Safe>(SLOTS / 4);

  PFX_START(particles, gpu().getRefreshRate());
  pfx::addKit(gpu(), particles, PFX_MAIN_LAYER, fire_kit);
  pfx_place place = {};
  place.position = pfx::vector(units(130, 40, 0));
  m_flame = pfx_play(particles, fire_effects.flame, &place);

  pfx_shape floor = {};
  floor.center = pfx_units(0, SIDE, 0);
  pfx_add_collider(particles, &floor, nullptr, PFX_ANY, PFX_ANY);

  m_loader.readFile("SPARKS.PFX;1", m_parser, [this](psyqo::Buffer<uint8_t> &&file) {
    pfx::addKit(gpu(), particles, PFX_MAIN_LAYER, sparks_kit, file.data(), file.size());
    pfx_place place = {};
    place.position = pfx_units(0, -SIDE, 0);
    pfx_play(particles, sparks_effects.sparks, &place);
  });
}

void Game::addCube(Frame &frame) {
  // A corner's number has a bit for each axis on which it is at the high end.
  static constexpr uint8_t faces[5][4] = {{0, 1, 2, 3}, {5, 4, 7, 6}, {4, 0, 6, 2}, {1, 5, 3, 7}, {4, 5, 0, 1}};
  for (uint8_t face = 0; face < 5; face++) {
    psyqo::Vertex points[4];
    for (int i = 0; i < 4; i++) {
      const int corner = faces[face][i];
      GTE::writeSafe<PseudoRegister::V0>(units(corner & 1 ? SIDE : -SIDE, corner & 2 ? SIDE : -SIDE, corner & 4 ? SIDE : -SIDE));
      GTE::Kernels::rtps();
      points[i].packed = GTE::readRaw<Register::SXY2>();
    }
    // The last three corners run the other way round.
    GTE::Kernels::nclip();
    if (static_cast<int32_t>(GTE::readRaw<Register::MAC0>()) >= 0) continue;
    GTE::Kernels::avsz4();
    auto &quad = frame.packets.allocateFragment<psyqo::Prim::Quad>();
    quad.primitive.setPointA(points[0]).setPointB(points[1]).setPointC(points[2]).setPointD(points[3]);
    quad.primitive.setColor({{.r = uint8_t(40 + 12 * face), .g = uint8_t(70 + 14 * face), .b = uint8_t(90 + 16 * face)}});
    frame.table.insert(quad, GTE::readRaw<Register::OTZ>());
  }
}

void Game::frame() {
  using namespace psyqo::trig_literals;
  using psyqo::SoftMath::Axis;
  Frame &frame = m_frames[gpu().getParity()];
  frame.packets.reset();
  gpu().getNextClear(frame.clear.primitive, {{.r = 16, .g = 20, .b = 40}});
  gpu().chain(frame.clear);

  psyqo::Matrix33 camera;
  psyqo::SoftMath::multiplyMatrix33(psyqo::SoftMath::generateRotationMatrix33(0.2_pi, Axis::Y, m_trig),
                                    psyqo::SoftMath::generateRotationMatrix33(-0.11_pi, Axis::X, m_trig), &camera);
  GTE::writeSafe<PseudoRegister::Rotation>(camera);
  GTE::writeSafe<PseudoRegister::Translation>(units(0, 0, 290));
  addCube(frame);
  m_angle += 0.006_pi;

  pfx_move_to(particles, m_flame, pfx_units(m_trig.cos(m_angle).raw() / 32, 40, m_trig.sin(m_angle).raw() / 32));
  pfx_step(particles);
  psyqo::PrimPieces::TPageAttr mode;
  pfx::draw(particles, pfx::view(frame.table, mode.setDithering(true)), frame.table, frame.packets);

  gpu().chain(frame.table);
  const char *trouble = pfx_diagnose(particles);
  if (*trouble) m_font.chainprint(gpu(), trouble, {{.x = 8, .y = 12}}, {{.r = 255, .g = 255, .b = 255}});
}

}  // namespace

int main() { return game.run(); }
