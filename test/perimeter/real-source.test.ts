import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { readContract } from '../../src/cli/contract/read-contract.js';
import { derivePerimeter } from '../../src/cli/perimeter/derive.js';
import { loadProgram } from '../../src/cli/perimeter/load-program.js';
import { reportOn } from '../../src/cli/perimeter/report.js';
import { operationsOf } from '../../src/server/contract/operations.js';

const root = join(import.meta.dirname, '../..');
const stagesPath = join(root, 'src/modules/trips/handlers/stages.ts');

/** Replaces the first `from` that follows the handler's key. */
function editHandler(source: string, id: string, from: string, to: string) {
  const edited = source.replace(new RegExp(`(\\b${id}: .*?)${from}`, 's'), `$1${to}`);
  expect(edited).not.toBe(source);
  return edited;
}

function overlay(program: ts.Program, path: string, text: string) {
  const options = program.getCompilerOptions();
  const host = ts.createCompilerHost(options);
  const replaced = program.getSourceFile(path);
  host.getSourceFile = (name, version) => {
    const file = program.getSourceFile(name);
    return file === replaced ? ts.createSourceFile(name, text, version) : file;
  };
  return ts.createProgram(program.getRootFileNames(), options, host);
}

test('on the real source, names exactly the handlers that lose and gain an increment()', async () => {
  let source = readFileSync(stagesPath, 'utf8');
  source = editHandler(source, 'deleteStage', 'mutateStages', 'keepVersion');
  source = editHandler(source, 'addPoiWaypoint', 'return trip', 'return touch(trip, unit)');
  source += `
    const keepVersion: typeof mutateStages = (trip) => trip;
    const touch = (trip: Trip, unit) => mutateStages(trip, unit, (stages) => stages);`;

  const program = overlay(loadProgram(join(root, 'src/modules')), stagesPath, source);
  const operations = operationsOf(await readContract(join(root, 'openapi/openapi.yaml')));
  const perimeter = derivePerimeter(program, root, operations);
  const { ok, text } = reportOn(perimeter);

  expect(ok).toBe(false);
  expect(text).toMatch(/^deleteStage .* never reaches increment\(\)/m);
  expect(text).toMatch(/^addPoiWaypoint .* the spec does not require If-Match/m);
  expect(text).toContain('failed: 2 problems');
  const gained = perimeter.handlers.find(({ operation }) => operation.id === 'addPoiWaypoint');
  const hops = gained.chain.map(({ name }) => name);
  expect(hops).toEqual(['apply', 'touch', 'mutateStages', 'increment()']);
  expect(perimeter.handlers.filter(({ isCoarse }) => isCoarse)).toEqual([]);
}, 120_000);
