/* A game that uses only the pool. */

#include <pfx.h>

static uint32_t pool[PFX_POOL_BYTES(64) / 4];

int main(void) {
  return pfx_pool_init(pool, sizeof pool, 64) | pfx_pool_update(pool, 1);
}
