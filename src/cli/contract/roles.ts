import {
  type Contract,
  declaredPermissions,
  type Operation,
  type OperationObject,
  operationsOf,
  readRoles,
  type Schema,
} from '../../server/app/cli-entry.js';

const code = (names: readonly string[], separator = ', ') =>
  names.map((name) => `\`${name}\``).join(separator);

const paragraphs = (...texts: (string | undefined)[]) =>
  texts.flatMap((text) => text?.trimEnd() ?? []).join('\n\n');

const namesOwnPermission = ({ permissions }: Operation) =>
  permissions.flat().some((name) => name !== 'pawl:general');

/**
 * Fills in the enums of roles and permissions. It also says in the descriptions who may do what,
 * because Swagger UI shows no scopes for a bearer scheme.
 */
export function describeRoles(contract: Contract): void {
  const permissions = declaredPermissions(contract);
  const roles = Object.entries<readonly string[]>(readRoles(contract).roles);
  const holders = (alternatives: readonly string[][]) =>
    roles
      .filter(([, held]) => alternatives.some((all) => all.every((name) => held.includes(name))))
      .map(([role]) => role);

  for (const schema of Object.values(contract.components?.schemas ?? {}) as Schema[]) {
    if (schema['x-enum-of'] === 'roles') schema.enum = roles.map(([role]) => role);
    if (schema['x-enum-of'] === 'permissions') schema.enum = [...permissions.keys()];
  }

  for (const operation of operationsOf(contract).filter(namesOwnPermission)) {
    const source = contract.paths[operation.path]?.[operation.method] as OperationObject;
    const needed = operation.permissions.map((all) => code(all, ' and ')).join(', or ');
    const who = operation.requires.includes('admin')
      ? ['owner', 'admin']
      : holders(operation.permissions);
    const anyone = operation.optionalToken ? ' Anyone else is served as an anonymous caller.' : '';
    const line = `**Permission:** ${needed}. **Roles:** ${code(who)}.${anyone}`;
    source.description = paragraphs(source.description, line);
  }

  if (!contract['x-roles'] && !contract['x-permissions']) return;
  const info = contract.info as { description?: string };
  const cell = (text: string) => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');
  const rows = [...permissions].map(
    ([name, description]) => `| \`${name}\` | ${cell(description)} | ${code(holders([[name]]))} |`,
  );
  const table = ['| Permission | Allows | Roles |', '|---|---|---|', ...rows].join('\n');
  info.description = paragraphs(info.description, table);
}

/** The module that types the contract's roles and permissions, and gives an app their table. */
export function rolesModuleOf(contract: Contract): string {
  const table = readRoles(contract);
  const names = (all: Iterable<string>) =>
    [...all].map((name) => `    ${JSON.stringify(name)}: true;\n`).join('');
  const lists = (entries: typeof table.roles) =>
    Object.entries(entries)
      .map(([name, held]) => `    ${JSON.stringify(name)}: ${JSON.stringify(held)},\n`)
      .join('');
  return `import type { RoleTable } from 'pawl/protocol';

declare module 'pawl/protocol' {
  interface RoleNames {
${names(Object.keys(table.roles))}  }
  interface PermissionNames {
${names(declaredPermissions(contract).keys())}  }
}

export const roleTable: RoleTable = {
  roles: {
${lists(table.roles)}  },
  deviceScopes: {
${lists(table.deviceScopes)}  },
};
`;
}
