import {
  button,
  cluster,
  confirm,
  dialog,
  eachAnswers,
  open,
  page,
  send,
  shows,
  useConsole,
} from './browser';

useConsole({ isCluster: true });

/** The node that has a key with this text in its name. */
async function nodeWith(text: string) {
  for (const node of cluster.nodes) if ((await node.command('KEYS', `*${text}*`)).length > 0) return node;
  throw new Error(`No node has a key with ${text}.`);
}

test('with a node down, its customers get no verdict, others can be steered, and the page recovers', async () => {
  const orgs = ['acme', 'globex', 'initech', 'umbrella', 'hooli', 'wonka'];
  for (const org of orgs) await send(`/api?org=${org}`, 4);
  await open();
  await shows('6 refused');
  const nodes = await Promise.all(orgs.map(nodeWith));
  const withTables = await nodeWith('{\\*}');
  const lost = nodes.findIndex((node) => node !== withTables);
  const kept = nodes.findIndex((node) => node !== nodes[lost]);

  await open(`#lookup?is.org=${orgs[lost]}`);
  await shows('3 of 3 used');
  await nodes[lost].command('SAVE');
  await nodes[lost].kill();
  await shows('“hourly” was not read: its Redis node is out of reach.');
  expect(await button(/^Reset/).count()).toBe(0);

  await open('#overrides');
  await button('Add an override').click();
  await dialog().getByRole('textbox', { name: 'org' }).fill(orgs[kept]);
  await dialog().getByLabel('Effect').selectOption('block');
  await confirm('Block');
  await eachAnswers(`/api?org=${orgs[kept]}`, 'blocked');

  await page.keyboard.type(`/${orgs[lost]}\n`);
  await shows('No verdict.');
  await nodes[lost].restart();
  await shows('3 of 3 used');
  expect(await page.getByRole('alert').count()).toBe(0);
});
