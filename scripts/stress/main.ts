import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { runCluster } from './cluster/run.js';
import { runStress } from './run.js';
import type { Engine } from './stand.js';

interface Options {
  engine?: Engine;
  cluster?: true;
  rows?: number;
  seconds: number;
  seed: string;
}

const engines: Engine[] = ['postgres', 'embedded'];
const command = new Command('npm run stress --')
  .addOption(new Option('--engine <name>', 'one engine, not both').choices(engines))
  .addOption(
    new Option('--cluster', 'real clients on Patroni, HAProxy and PgBouncer').conflicts('engine'),
  )
  .option('--rows <number>', 'with --cluster, how many rows to store first', Number)
  .option('--seconds <number>', 'for how long to cause faults, up to 600', Number, 60)
  .option('--seed <text>', "decides the devices' choices and pauses", '1')
  .parse();
const options = command.opts<Options>();
const { rows = 0 } = options;
if (!(options.seconds > 0 && options.seconds <= 600)) command.error('--seconds takes 1 to 600.');
if (!(Number.isInteger(rows) && rows >= 0 && rows <= 1e7))
  command.error('--rows takes a whole number up to 10000000.');
if (options.rows !== undefined && !options.cluster) command.error('--rows needs --cluster.');

/** Fails the command, and keeps the files that explain why. */
function fail(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'pawl-history-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  console.error(`See ${Object.keys(files).join(', ')} in ${folder}`);
  process.exitCode = 1;
}

function failWithFindings(findings: { type: string }[], history: object, logs = {}) {
  for (const [type, all] of Map.groupBy(findings, ({ type }) => type))
    console.error(`${type}: ${all.length}, such as`, all[0]);
  fail({ 'history.json': JSON.stringify({ findings, ...history }), ...logs });
}

async function stressEngine(engine: Engine) {
  const { history, findings, ...counts } = await runStress({ ...options, engine });
  console.log(engine, { ...counts, findings: findings.length });
  if (findings.length > 0 || counts.answers[500]) failWithFindings(findings, history);
}

async function stressCluster() {
  const logs: Record<string, string> = {};
  try {
    const { history, findings, serverErrors, counts } = await runCluster({
      ...options,
      rows,
      onStep: (step) => console.log(`${process.uptime().toFixed(0).padStart(4)} s  ${step}`),
      onLogs: (all) => Object.assign(logs, all),
    });
    for (const [label, count] of Object.entries(counts)) console.log(label.padEnd(42), count);
    if (findings.length > 0 || serverErrors > 0) failWithFindings(findings, history, logs);
  } catch (error) {
    if (Object.keys(logs).length > 0) fail(logs);
    throw error;
  }
}

if (options.cluster) await stressCluster();
else for (const engine of options.engine ? [options.engine] : engines) await stressEngine(engine);
