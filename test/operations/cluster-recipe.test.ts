import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as configs from '../../scripts/stress/cluster/configs.js';

const members = [1, 2, 3].map((n) => ({
  name: `db${n}`,
  host: `10.0.0.${n}`,
  postgresPort: 5432,
  patroniPort: 8008,
  dataFolder: '/var/lib/postgresql/15/pawl',
}));

const layout = {
  members,
  etcdHosts: members.map(({ host }) => `${host}:2379`),
  network: '10.0.0.0/24',
  haproxyPort: 5000,
  pgbouncerPort: 6432,
  postgresPrograms: '/usr/lib/postgresql/15/bin',
  passwords: { patroni: 'SECRET1', postgres: 'SECRET2', replicator: 'SECRET3', pawl: 'SECRET4' },
};

const lines = (texts) => `${texts.join('\n')}\n`;

test('the recipe for a cluster shows the files that the stress test runs', () => {
  const page = readFileSync('docs/operations.md', 'utf8');
  const blocks = [...page.matchAll(/^```\w*\n(.*?)^```/gms)].map(([, text]) => text);
  const files = [
    configs.patroniConfig(layout, members[0]),
    lines(configs.setUpStatements(layout)),
    configs.haproxyConfig(layout),
    configs.pgbouncerConfig(layout, '/etc/pgbouncer/userlist.txt'),
    lines(Object.entries(configs.pawlSettings(layout)).map((pair) => pair.join('='))),
  ];
  for (const file of files) expect(blocks).toContain(file);
  expect(page).toContain(configs.pgbouncerUsers(layout).trim());
});
