// Usage: npm run api:check, or npm run api:update
// Compares the built declarations of each public entry point with its report in api/. With --update, writes the reports.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { packageNames, root, stop } from './run.mjs';

const isUpdate = process.argv.includes('--update');
const reportFolder = join(root, 'api');
const reportTempFolder = join(root, 'node_modules/.cache/api');

/** API Extractor finds nothing in `export = name`, so it reads a copy of the declarations with a named export. */
function readableCopy(declarations) {
  const copy = declarations.replace(/\.d\.ts$/, '.api.d.ts');
  writeFileSync(copy, readFileSync(declarations, 'utf8').replace(/^export = (\w+);/m, 'export { $1 };'));
  return copy;
}

const entries = packageNames.flatMap((name) => {
  const folder = join(root, 'packages', name);
  return Object.entries(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).exports)
    .filter(([path, { types }]) => types && path !== './internal')
    .map(([path, { types }]) => ({
      folder,
      declarations: readableCopy(join(folder, types)),
      report: `${join(name, path).replaceAll('/', '-')}.api.md`,
    }));
});
process.on('exit', () => entries.forEach(({ declarations }) => rmSync(declarations)));

const configs = entries.map(({ folder, declarations, report }) =>
  ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: declarations,
      compiler: { overrideTsconfig: { extends: join(root, 'tsconfig.base.json'), files: [declarations] } },
      // A type that has no exported name can still break a program, so the report shows it, without `export`.
      apiReport: {
        enabled: true,
        reportFileName: report,
        reportFolder,
        reportTempFolder,
        includeForgottenExports: true,
      },
      newlineKind: 'lf',
      messages: { compilerMessageReporting: { default: { logLevel: 'error' } } },
    },
  }),
);

const options = {
  compilerState: CompilerState.create(configs[0], {
    additionalEntryPoints: entries.map(({ declarations }) => declarations),
  }),
  localBuild: isUpdate,
  printApiReportDiff: !isUpdate,
  messageCallback: (message) => (message.handled = message.logLevel === 'info'),
};
mkdirSync(reportFolder, { recursive: true });
const failed = configs.filter((config) => !Extractor.invoke(config, options).succeeded);
if (failed.length > 0)
  stop('The API is not as reported. If that is meant, run `npm run api:update` and commit api/.');

for (const file of readdirSync(reportFolder)) {
  if (entries.some(({ report }) => report === file)) continue;
  if (isUpdate) rmSync(join(reportFolder, file));
  else stop(`api/${file} has no entry point any more. Run \`npm run api:update\`.`);
}
console.log(`The reports of ${entries.length} entry points are up to date.`);
