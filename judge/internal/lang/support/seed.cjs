// Replaces Math.random, which cannot be seeded, with the small fast counter generator (sfc32) seeded by JUDGE_SEED.
if (/^\d+$/.test(process.env.JUDGE_SEED || "")) {
  const seed = BigInt(process.env.JUDGE_SEED);
  let a = 0, b = Number(seed & 0xffffffffn) | 0, c = Number((seed >> 32n) & 0xffffffffn) | 0, count = 1;
  const next = () => {
    const sum = (a + b + count) | 0;
    count = (count + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return sum >>> 0;
  };
  for (let i = 0; i < 15; i++) next();
  Math.random = () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}
