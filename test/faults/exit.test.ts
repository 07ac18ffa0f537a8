import { CUT_OFF, FROZEN, KILLED, startScene } from './support/faults';
import { startProgram } from './support/program';

describe('a process with permits held and a caller waiting exits by itself once its store is closed', () => {
  test('while Redis is well', async () => {
    const program = startProgram('use-and-close.js', (await startScene()).link.url);
    expect(await program.receive()).toEqual({ allowed: true });

    await program.ask('close');

    await program.expectToExitByItself();
  });

  test.each([FROZEN, KILLED, CUT_OFF])('while Redis is $name', async (fault) => {
    const scene = await startScene();
    const program = startProgram('use-and-close.js', scene.link.url);
    expect(await program.receive()).toEqual({ allowed: true });
    await fault.begin(scene);

    expect(await program.ask('close')).toEqual({ degraded: true });

    await program.expectToExitByItself();
  });

  test.each([FROZEN, KILLED])('when Redis was $name from the start', async (fault) => {
    const scene = await startScene();
    await fault.begin(scene);
    const program = startProgram('use-and-close.js', scene.redis.url);
    expect(await program.receive()).toEqual({ allowed: false });

    expect(await program.ask('close')).toEqual({ degraded: true });

    await program.expectToExitByItself();
  });
});
