// The recipe in docs/operations.md shows these files, and a test keeps the two equal.

export interface Member {
  name: string;
  host: string;
  postgresPort: number;
  patroniPort: number;
  dataFolder: string;
}

/** Where everything runs. HAProxy and PgBouncer listen on loopback, beside the Pawl servers. */
export interface Layout {
  members: Member[];
  etcdHosts: string[];
  /** The addresses that may connect to PostgreSQL. */
  network: string;
  haproxyPort: number;
  pgbouncerPort: number;
  postgresPrograms: string;
  passwords: Record<'patroni' | 'postgres' | 'replicator' | 'pawl', string>;
}

export const patroniConfig = (
  { etcdHosts, network, postgresPrograms, passwords }: Layout,
  { name, host, postgresPort, patroniPort, dataFolder }: Member,
) => `scope: pawl
name: ${name}
etcd3:
  hosts: ${etcdHosts.join(',')}
restapi:
  listen: ${host}:${patroniPort}
  connect_address: ${host}:${patroniPort}
  authentication: { username: patroni, password: ${passwords.patroni} }
bootstrap:
  initdb: [data-checksums, encoding: UTF8]
  dcs:
    ttl: 20 # A dead primary is replaced after this many seconds.
    loop_wait: 2
    retry_timeout: 9
    failsafe_mode: true # The primary stays up while only etcd is down.
    maximum_lag_on_failover: 16777216 # A standby that lacks more bytes is not promoted.
    postgresql:
      use_pg_rewind: true # A former primary drops its lost commits, and rejoins.
postgresql:
  listen: ${host}:${postgresPort}
  connect_address: ${host}:${postgresPort}
  bin_dir: ${postgresPrograms}
  data_dir: ${dataFolder}
  basebackup: { checkpoint: fast }
  parameters: { unix_socket_directories: '' }
  authentication:
    superuser: { username: postgres, password: ${passwords.postgres} }
    replication: { username: replicator, password: ${passwords.replicator} }
  pg_hba:
    - host all all ${network} scram-sha-256
    - host replication replicator ${network} scram-sha-256
`;

const serverLine = ({ name, host, postgresPort, patroniPort }: Member) =>
  `    server ${name} ${host}:${postgresPort} check port ${patroniPort}`;

export const haproxyConfig = ({ members, haproxyPort }: Layout) => `global
    maxconn 200

listen primary
    bind 127.0.0.1:${haproxyPort}
    mode tcp
    timeout connect 2s
    timeout check 5s
    timeout client 1h
    timeout server 1h
    # Retries would hold PgBouncer's login for 3 s, on a primary that has just stopped.
    retries 0
    # Only the primary's Patroni answers this with 200.
    option httpchk HEAD /primary
    default-server inter 250ms fall 3 rise 1 on-marked-down shutdown-sessions
${members.map(serverLine).join('\n')}
`;

export const pgbouncerConfig = ({ haproxyPort, pgbouncerPort }: Layout, usersFile: string) =>
  `[databases]
pawl = host=127.0.0.1 port=${haproxyPort}

[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${pgbouncerPort}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = ${usersFile}
pool_mode = transaction
; With the default, PgBouncer may find a new primary 15 s late.
server_login_retry = 0.2
`;

export const pgbouncerUsers = ({ passwords }: Layout) => `"pawl" "${passwords.pawl}"\n`;

/** What an administrator runs once, so that Pawl's login needs no special right. */
export const setUpStatements = ({ passwords }: Layout) => [
  `create role pawl login password '${passwords.pawl}';`,
  'create role pawl_request_pawl nologin;',
  'grant pawl_request_pawl to pawl;',
  'create database pawl owner pawl;',
];

export const pawlSettings = ({ passwords, haproxyPort, pgbouncerPort }: Layout) => ({
  DATABASE_URL: `postgres://pawl:${passwords.pawl}@127.0.0.1:${pgbouncerPort}/pawl`,
  DATABASE_DIRECT_URL: `postgres://pawl:${passwords.pawl}@127.0.0.1:${haproxyPort}/pawl`,
});
