const steps: (() => unknown)[] = [];

/** Runs `step` when the current test ends. The latest step runs first. */
export function afterTest(step: () => unknown) {
  steps.unshift(step);
}

/** A server or link that is stopped when the current test ends. */
export async function forTest<T extends { stop(): Promise<void> }>(starting: Promise<T>) {
  const started = await starting;
  afterTest(() => started.stop());
  return started;
}

afterEach(async () => {
  const errors: unknown[] = [];
  for (const step of steps.splice(0))
    await Promise.resolve()
      .then(step)
      .catch((error) => errors.push(error));
  if (errors.length > 0) throw errors[0];
});
