/* The courtyard as a game's programmer would write it without a library: plain C, one loop an effect,
 * GTE macros, no assembly scheduling. It is the baseline for the library's courtyard, and
 * `cargo xtask bench by_hand` builds it at -O2 and runs it. */
#include <stddef.h>
#include <stdint.h>
void *memset(void *, int, size_t);
#define IO(o) (*(volatile uint32_t *)(0x1F801000 + (o)))
#define PUT(r, v) __asm__ volatile("mtc2 %0, $" #r : : "r"(v))
#define CTL(r, v) __asm__ volatile("ctc2 %0, $" #r : : "r"(v))
#define GET(r) ({ int32_t v; __asm__ volatile("mfc2 %0, $" #r "\n nop" : "=r"(v)); v; })
#define RUN(c) __asm__ volatile("nop\n nop\n .word 0x4A000000 | " #c)
#define PAIR(a, b) ((uint32_t)(b) << 16 | (uint16_t)(a))
#define PER_TICK(v) ((int32_t)((v) * 65536.0 / 60))
#define PER_TICK2(v) ((int32_t)((v) * 65536.0 / 3600))
#define APART __attribute__((noinline)) static

enum { SLOTS = 512 };
typedef struct { int32_t x, y, z, vx, vy, vz; uint32_t life, seed; } P; /* life: age << 16 | pace */
typedef struct { P p[160]; int n; } Set;
static Set braziers[6], hazes[6], chips, blast, shower, spray, wisps;
static uint32_t history[160][6][2], table[SLOTS], words[16000], *next, fade[32], circle[256], dice = 1, now, drawn;
static int16_t sizes[32], pull[1024];
volatile struct { char magic[16]; uint32_t state, rest[5]; char text[256]; } mailbox = {"pfx-mailbox-v1\xA5\x5A"};

static inline uint32_t roll(void) { return (dice = dice * 1664525 + 1013904223) >> 8; }
static inline int sine(uint32_t a) { return (int16_t)circle[a & 255]; }
static inline int cosine(uint32_t a) { return (int32_t)circle[a & 255] >> 16; }

APART void born(Set *s, int x, int y, int z, int radius, int spread, int slow, int fast, int ticks, int more, int up) {
  if (s->n == 160) return;
  P *p = &s->p[s->n++];
  uint32_t a = roll(), b = roll(), tilt = (a & 255) * spread >> 8, turn = a >> 8;
  int speed = slow + ((fast - slow) * (int)(b & 255) >> 8), flat = (speed >> 4) * sine(tilt) >> 12, r = radius * (b >> 8 & 255) >> 4;
  p->x = (x << 16) + r * cosine(b >> 16), p->y = y << 16, p->z = (z << 16) + r * sine(b >> 16);
  p->vx = flat * cosine(turn) >> 8, p->vy = up * ((speed >> 4) * cosine(tilt) >> 8), p->vz = flat * sine(turn) >> 8;
  p->life = 65535u / (ticks + ((a >> 16) * more >> 8)), p->seed = b;
}

#define EACH(s) for (P *p = (s)->p, *end = p + (s)->n; p < end || ((s)->n = end - (s)->p, 0); p++)
#define DIE { *p-- = *--end; continue; }
#define AGE { uint32_t l = p->life, m = l + (l << 16); if (m < l) DIE; p->life = m; }
#define MOVE p->x += p->vx = vx, p->y += p->vy = vy, p->z += p->vz = vz
#define DRAG(v, k) ((v) - (((v) >> 8) * (k) >> 8))

APART void step_brazier(Set *s, int cx, int cy, int cz) {
  EACH(s) {
    AGE
    PUT(9, (cx - p->x) >> 12); PUT(10, (cy - p->y) >> 12); PUT(11, (cz - p->z) >> 12);
    int dx = GET(9), dy = GET(10), dz = GET(11);
    RUN(0xA00428);
    uint32_t far = (uint32_t)(GET(25) + GET(26) + GET(27)) >> 11;
    PUT(8, far < 1024 ? pull[far] : 0); PUT(9, dx); PUT(10, dy); PUT(11, dz);
    RUN(0x198003D);
    int vx = p->vx + GET(25), vy = p->vy + GET(26) - PER_TICK2(70), vz = p->vz + GET(27);
    MOVE;
  }
}
APART void step_haze(Set *s) {
  EACH(s) {
    AGE
    uint32_t x = p->x >> 14, y = p->y >> 14, z = p->z >> 14, t = now;
    int vx = DRAG(p->vx, 546) + (sine(y + z + t) >> 3), vy = DRAG(p->vy, 546) + (sine(z - x + t) >> 3), vz = DRAG(p->vz, 546) + (sine(x + y - t) >> 3);
    MOVE;
  }
}
APART void step_plain(Set *s, int drag, int gravity, int bounces) {
  EACH(s) {
    AGE
    int vx = p->vx, vy = p->vy + gravity, vz = p->vz;
    if (drag) vx = DRAG(vx, drag), vy = DRAG(vy, drag), vz = DRAG(vz, drag);
    if (bounces && p->y + vy > 0) vy = -vy >> 1, vx -= vx >> 2, vz -= vz >> 2;
    MOVE;
  }
}
APART void step_shower(Set *s) {
  EACH(s) {
    AGE
    p->x += p->vx, p->y += p->vy, p->z += p->vz;
    if (p->y < 0) continue;
    for (int i = 0; i < 2; i++) born(&spray, p->x >> 16, 0, p->z >> 16, 0, 36, PER_TICK(30), PER_TICK(60), 12, 9, -1);
    DIE
  }
}

#define LOAD(r0, r1, x, y, z) PUT(r0, PAIR((x) >> 12, (y) >> 12)); PUT(r1, (z) >> 12)
#define PROJECT LOAD(0, 1, p->x, p->y, p->z); RUN(0x180001); uint32_t slot = (GET(19) - 256u) >> 5; if (slot >= SLOTS) continue
#define LINK(n) *w = (n) << 24 | table[slot], table[slot] = (uint32_t)w & 0xFFFFFF, w += (n) + 1, drawn++
#define SEEN(s) uint32_t *w = next; for (P *p = (s)->p, *end = p + (s)->n; p < end || (next = w, 0); p++)

APART void draw_quads(Set *s) {
  SEEN(s) {
    PROJECT;
    uint32_t at = GET(14), age = p->life >> 27, seed = p->seed, turn = circle[(seed + (now * (int8_t)(seed >> 8) >> 7)) & 255], u = age >> 3 << 4;
    int half = GET(8) * (sizes[age] + (seed >> 16 & 15)) >> 12, c = half * ((int32_t)turn >> 16) >> 15, n = half * (int16_t)turn >> 15;
    uint32_t one = c + (n << 16), two = (c << 16) - n;
    w[1] = 0x2E000000 | fade[age], w[2] = at - one, w[3] = 0x48380000 + u, w[4] = at - two, w[5] = 0x003E000F + u;
    w[6] = at + two, w[7] = 0xF00 + u, w[8] = at + one, w[9] = 0xF0F + u;
    LINK(9);
  }
}
APART void draw_streaks(Set *s, uint32_t tint) {
  SEEN(s) {
    PROJECT;
    uint32_t head = GET(14);
    LOAD(0, 1, p->x - p->vx * 4, p->y - p->vy * 4, p->z - p->vz * 4); RUN(0x180001);
    uint32_t color = fade[p->life >> 27], tail = GET(14);
    if (tint) { PUT(6, color); PUT(9, (tint & 255) << 4); PUT(10, (tint >> 8 & 255) << 4); PUT(11, tint >> 16 << 4); PUT(8, 0); RUN(0x680029); color = GET(22); }
    w[1] = 0xE1000220, w[2] = 0x52000000 | color, w[3] = head, w[4] = 0, w[5] = tail;
    LINK(5);
  }
}
APART void draw_dots(Set *s) {
  SEEN(s) { PROJECT; w[1] = 0xE1000220, w[2] = 0x6A000000 | fade[p->life >> 27], w[3] = GET(14); LINK(3); }
}
APART void draw_wisps(Set *s) {
  SEEN(s) {
    PROJECT;
    uint32_t (*past)[2] = history[p->seed >> 4 & 127], at = GET(14);
    past[now % 6][0] = PAIR(p->x >> 12, p->y >> 12), past[now % 6][1] = p->z >> 12;
    w[1] = 0xE100023E, w[2] = 0x76808080, w[3] = at - 0x40004, w[4] = 0x48381040;
    LINK(4);
    for (int i = 0, k = now % 6; i < 6; i++, k = k ? k - 1 : 5) {
      PUT(0, past[k][0]); PUT(1, past[k][1]); RUN(0x180001);
      w[1 + 2 * i] = (i ? 0 : 0x5A000000) | fade[i * 6], w[2 + 2 * i] = GET(14);
    }
    w[13] = 0x55555555;
    LINK(13), drawn--;
  }
}

static char *say(char *t, const char *name, uint32_t v) {
  while (*name) *t++ = *name++;
  uint32_t unit = 1;
  while (v / unit > 9) unit *= 10;
  for (; unit; unit /= 10) *t++ = '0' + v / unit % 10;
  return t;
}

int main(void) {
  IO(0x124) = 0x200;
  for (int i = 0, c = 4096 << 4, s = 0; i < 256; i++, c -= s * 1608 >> 16, s += c * 1608 >> 16) circle[i] = PAIR(s >> 4, c >> 4);
  for (int i = 0; i < 32; i++) fade[i] = 0x040608 * (31 - i), sizes[i] = 40 + 2 * i;
  for (int i = 0; i < 1024; i++) pull[i] = 40000 / (i / 8 + 8);
  uint32_t live = 0, steps = 0, draws = 0, worst = 0, shown = 0;
  for (now = 0; now < 270; now++) {
    uint32_t t0 = IO(0x120);
    if (now % 20 == 0) for (int i = 0; i < 16; i++) born(&chips, now % 7 * 25 - 80, -40, -60, 0, 50, PER_TICK(90), PER_TICK(200), 30, 24, -1);
    if (now % 60 == 5) for (int i = 0; i < 24; i++) born(&blast, 70, -40, -30, 12, 128, PER_TICK(50), PER_TICK(180), 30, 24, -1);
    if (now % 60 == 5) for (int i = 0; i < 30; i++) born(&chips, 70, -40, -30, 0, 50, PER_TICK(90), PER_TICK(200), 30, 24, -1);
    for (int i = 0; i < 6; i++) {
      if ((now + i) % 3 == 0) born(&braziers[i], i * 60 - 150, -30, 40, 5, 11, PER_TICK(15), PER_TICK(35), 30, 12, -1);
      step_brazier(&braziers[i], (i * 60 - 150) << 16, -80 * 65536, 40 << 16);
    }
    for (int i = 0; i < 6; i++) {
      if ((now + i) % 15 == 0) born(&hazes[i], i * 60 - 150, -60, 40, 0, 11, PER_TICK(25), PER_TICK(35), 96, 36, -1);
      step_haze(&hazes[i]);
    }
    for (int i = 0; i < 2; i++) born(&shower, (int)(roll() % 300) - 150, -200, (int)(roll() % 240) - 120, 0, 2, PER_TICK(300), PER_TICK(360), 60, 0, 1);
    if (now % 10 == 0) born(&wisps, -60, -90, -40, 0, 128, PER_TICK(40), PER_TICK(70), 72, 18, -1);
    step_shower(&shower), step_plain(&chips, 546, PER_TICK2(380), 1), step_plain(&blast, 5200, 0, 0);
    step_plain(&spray, 0, PER_TICK2(330), 0), step_plain(&wisps, 0, 0, 0);
    uint32_t step = (IO(0x120) - t0 & 65535) * 8;

    memset(table, 0, sizeof table), next = words, drawn = 0;
    t0 = IO(0x120);
    CTL(0, 4096); CTL(1, 0); CTL(2, 4096); CTL(3, 0); CTL(4, 4096); CTL(5, 0); CTL(6, 60 * 16); CTL(7, 400 * 16);
    CTL(24, 160 << 16); CTL(25, 120 << 16); CTL(26, 256); CTL(27, 4096); CTL(28, 0);
    for (int i = 0; i < 6; i++) draw_quads(&braziers[i]), draw_quads(&hazes[i]);
    draw_quads(&blast), draw_streaks(&chips, 0xC0FFC0), draw_streaks(&shower, 0), draw_dots(&spray), draw_wisps(&wisps);
    uint32_t draw = (IO(0x120) - t0 & 65535) * 8;
    if (now < 150) continue;
    live += chips.n + blast.n + shower.n + spray.n + wisps.n, shown += drawn, steps += step, draws += draw;
    for (int i = 0; i < 6; i++) live += braziers[i].n + hazes[i].n;
    if (step + draw > worst) worst = step + draw;
  }
  char *t = say((char *)mailbox.text, "@by_hand live=", live / 120);
  t = say(say(say(t, " drawn=", shown / 120), " step=", steps / 120), " draw=", draws / 120);
  *say(say(t, " mean=", (steps + draws) / 120), " worst=", worst) = '\n';
  mailbox.state = 2; /* Only a failure carries text, so `pfx run` prints the figures as an error. */
  return 0;
}
