// Spreads 1.5 million new subjects over some limiters with default stores, while one offender keeps being refused.
const { createLimiter } = require('@headgate/core');

const limiters = Array.from({ length: Number(process.argv[2]) }, () =>
  createLimiter({ limit: 1, window: '1h' }),
);

async function main() {
  const counts = { allowed: 0, offenderAllowed: 0 };
  for (let subject = 0; subject < 1_500_000; subject++) {
    counts.allowed += (
      await limiters[subject % limiters.length].consume(`subject-number-${subject}`)
    ).allowed;
    if (subject % 1000 === 0) counts.offenderAllowed += (await limiters[0].consume('offender')).allowed;
  }
  console.log(JSON.stringify(counts));
}
main();
