#ifdef __cplusplus
extern "C" {
#endif

// A pfx_fixed from a constant. The compiler works it out. The console has no FPU, so there a variable is an error.
#define PFX_ROUNDED_(value) ((pfx_fixed)((value) * 65536.0 + ((value) < 0 ? -0.5 : 0.5)))
#if defined(__mips__) && defined(__GNUC__)
pfx_fixed pfx_fixed_needs_a_constant(void) __attribute__((error("for a variable, use PFX_INT or PFX_RATIO")));
#define PFX_FIXED(value) (__builtin_constant_p(value) ? PFX_ROUNDED_(value) : pfx_fixed_needs_a_constant())
#else
#define PFX_FIXED(value) PFX_ROUNDED_(value)
#endif

// A pfx_fixed from whole numbers, which may be variables. One beyond 32,767 is held there, so it cannot wrap into the world.
#define PFX_INT(value) ((pfx_fixed)((value) > 32767 ? 32767 : (int32_t)(value) < -32767 ? -32767 : (int32_t)(value)) * 65536)
#define PFX_RATIO(above, below) (PFX_INT(above) / (pfx_fixed)(below))

// A place in whole units.
static inline pfx_vector pfx_units(int32_t x, int32_t y, int32_t z) {
  const pfx_vector vector = {PFX_INT(x), PFX_INT(y), PFX_INT(z)};
  return vector;
}

// The bytes for each thing on the console. Declare them as uint32_t, for alignment.
#define PFX_POOL_BYTES(particles) (PFX_POOL_BASE_BYTES + 16 * (particles))
#define PFX_FILE_BYTES(printed_by_pfx_build) (PFX_FILE_BASE_BYTES + ((printed_by_pfx_build) + 3) / 4 * 4)
#define PFX_STATELESS_BYTES(effects) (PFX_STATELESS_BASE_BYTES + PFX_STATELESS_EFFECT_BYTES * (effects))
#define PFX_SYSTEM_BYTES(dimensions, particles, effects, streams, events, spare) \
  (PFX_SYSTEM_BASE_BYTES + (12 + 8 * (dimensions)) * (particles) + PFX_EFFECT_BYTES * (effects) + \
   PFX_STREAM_BYTES * (streams) + PFX_EVENT_BYTES * (events) + 4 * (spare))

// Declares a system's memory as `name`, with its sizes beside it. PFX_START makes it, bare, with `hz` ticks a second.
#define PFX_SYSTEM(name, dimensions, particles, effects, streams, events, spare) \
  static uint32_t name[PFX_SYSTEM_BYTES(dimensions, particles, effects, streams, events, spare) / 4]; \
  static const pfx_config name##_sizes = {dimensions, particles, effects, streams, events, spare, 60, 1}
#define PFX_START(name, hz) pfx_start_(name, sizeof name, &name##_sizes, hz)

// The code of one of PFX_FEATURES for 2 or 3 dimensions, for pfx_link.
#if defined(__mips__)
#define PFX_FEATURE(dimensions, name) (&PFX_FEATURE_(dimensions, name))
#define PFX_FEATURE_(dimensions, name) pfx_##dimensions##d_feature_##name
#define PFX_DECLARE_(name) extern const struct pfx_feature PFX_FEATURE_(2, name), PFX_FEATURE_(3, name);
#else
#define PFX_FEATURE(dimensions, name) (&pfx_feature_##name)
#define PFX_DECLARE_(name) extern const struct pfx_feature pfx_feature_##name;
#endif
PFX_FEATURES(PFX_DECLARE_)

// The archive has the code of each dimension apart, and a game links only that of the ones it starts. These names end in
// PFX_INTERFACE, so a header and an archive that do not belong together fail to link.
#if defined(__mips__) && defined(__GNUC__)
#define PFX_INLINE_ static inline __attribute__((always_inline))
#define PFX_ENTRY_(name, parameters, dimensions, arguments) \
  int32_t pfx_2d_##name parameters __asm__("pfx_2d_" #name "_for_header_" PFX_INTERFACE); \
  int32_t pfx_3d_##name parameters __asm__("pfx_3d_" #name "_for_header_" PFX_INTERFACE); \
  PFX_INLINE_ int32_t pfx_##name##_ parameters { \
    return (dimensions) == 2 ? pfx_2d_##name arguments : pfx_3d_##name arguments; \
  }
#define PFX_CONFIGURED_ (config && (uintptr_t)config % 4 == 0 ? config->dimensions : 0)
PFX_ENTRY_(init, (uint32_t *memory, size_t bytes, const pfx_config *config), PFX_CONFIGURED_, (memory, bytes, config))
PFX_ENTRY_(init_bare, (uint32_t *memory, size_t bytes, const pfx_config *config), PFX_CONFIGURED_, (memory, bytes, config))
PFX_ENTRY_(stateless_init,
           (uint32_t *memory, size_t bytes, uint32_t dimensions, const pfx_material *material, const pfx_effect *effect, uint32_t *system),
           dimensions, (memory, bytes, dimensions, material, effect, system))
PFX_ENTRY_(stateless_init_loaded,
           (uint32_t *memory, size_t bytes, uint32_t dimensions, const pfx_material *material, uint32_t *loaded, const char *name),
           dimensions, (memory, bytes, dimensions, material, loaded, name))
PFX_ENTRY_(stateless_init_preset,
           (uint32_t *memory, size_t bytes, uint32_t dimensions, const pfx_material *material, const char *name),
           dimensions, (memory, bytes, dimensions, material, name))
#define pfx_init(...) pfx_init_(__VA_ARGS__)
#define pfx_init_bare(...) pfx_init_bare_(__VA_ARGS__)
#define pfx_stateless_init(...) pfx_stateless_init_(__VA_ARGS__)
#define pfx_stateless_init_loaded(...) pfx_stateless_init_loaded_(__VA_ARGS__)
#define pfx_stateless_init_preset(...) pfx_stateless_init_preset_(__VA_ARGS__)
#else
#define PFX_INLINE_ static inline
#endif

PFX_INLINE_ int32_t pfx_start_(uint32_t *memory, size_t bytes, const pfx_config *sizes, uint32_t hz) {
  pfx_config config = *sizes;
  config.hz = hz;
  return pfx_init_bare(memory, bytes, &config);
}

#ifdef __cplusplus
}
#endif

#endif
