import { fullFormats } from 'ajv-formats/dist/formats.js';
import { type Command, InvalidArgumentError } from 'commander';
import type { Role } from '../../server/app/cli-entry.js';
import {
  addTenant,
  addUser,
  changeEmail,
  changeUser,
  erase,
  listTenants,
  listUsers,
  removeTenant,
  resetPassword,
} from '../accounts.js';
import { withOwnKernel } from '../administer.js';

const roles = "owner, admin, member, or one of the contract's x-roles";
const user = ['<user>', 'an email or an id'] as const;
const tenant = ['--tenant <tenant>', 'an id or a name'] as const;

/** By the rule that the API has for an email. */
function email(text: string): string {
  if (text.length <= 254 && (fullFormats.email as RegExp).test(text)) return text;
  throw new InvalidArgumentError('It is not an email address.');
}

/** One JSON object a line, so that nothing in a name can pass for a column or a line. */
const printAll = (rows: object[]) => {
  for (const row of rows) console.log(JSON.stringify(row));
};

const printNew = ({ id, password }: { id: string; password: string }) =>
  console.log(`Id:       ${id}\nPassword: ${password}`);

async function change(wanted: string, fields: Parameters<typeof changeUser>[2], state: string) {
  await withOwnKernel((kernel) => changeUser(kernel, wanted, fields));
  console.log(`${wanted} is now ${state}.`);
}

export function addAccountCommands(program: Command): void {
  program
    .command('list-tenants')
    .description('print the tenants, as JSON lines')
    .action(async () => printAll(await withOwnKernel(listTenants)));

  program
    .command('create-tenant')
    .description("create a tenant with an owner, and print the owner's password")
    .argument('<name>')
    .argument('<email>', "the owner's", email)
    .action(async (name: string, owner: string) =>
      printNew(
        await withOwnKernel((kernel) => addTenant(kernel, name, owner), { mayCreate: true }),
      ),
    );

  program
    .command('delete-tenant')
    .description('delete a tenant with all its data, for good')
    .argument('<id>')
    .option('--confirm <name>', "the tenant's name")
    .action(async (id: string, { confirm }: { confirm?: string }) => {
      const rows = await withOwnKernel((kernel) => removeTenant(kernel, id, confirm));
      console.log(`Deleted the tenant and its ${rows} rows.`);
    });

  program
    .command('list-users')
    .description('print the users, as JSON lines')
    .option(...tenant)
    .action(async (options: { tenant?: string }) =>
      printAll(await withOwnKernel((kernel) => listUsers(kernel, options.tenant))),
    );

  program
    .command('create-user')
    .description('create a user, and print the password')
    .argument('<email>', 'for the sign-in', email)
    .option(...tenant)
    .option('--name <name>')
    .option('--role <role>', roles, 'member')
    .action(async (address: string, options: { tenant?: string; role: Role; name?: string }) =>
      printNew(await withOwnKernel((kernel) => addUser(kernel, address, options))),
    );

  program
    .command('set-role')
    .description("change a user's role")
    .argument(...user)
    .argument('<role>', roles)
    .action((wanted: string, role: Role) => change(wanted, { role }, role));

  program
    .command('disable-user')
    .description("lock a user out, and have the user's devices hand in their work")
    .argument(...user)
    .action((wanted: string) => change(wanted, { disabled: true }, 'disabled'));

  program
    .command('enable-user')
    .description('let a disabled user in again')
    .argument(...user)
    .action((wanted: string) => change(wanted, { disabled: false }, 'enabled'));

  program
    .command('set-email')
    .description("change a user's email, and end the user's sessions")
    .argument(...user)
    .argument('<email>', 'the new one', email)
    .action(async (wanted: string, address: string) => {
      await withOwnKernel((kernel) => changeEmail(kernel, wanted, address));
      console.log(`${wanted} is now ${address.toLowerCase()}.`);
    });

  program
    .command('erase-user')
    .description('erase a disabled user, for good, and print what was done')
    .argument(...user)
    .action(async (wanted: string) =>
      printAll([await withOwnKernel((kernel) => erase(kernel, wanted))]),
    );

  program
    .command('reset-password')
    .description(
      "give a user a new random password, and end the user's sessions, API keys and device tokens",
    )
    .argument(...user)
    .action(async (wanted: string) => {
      console.log(
        `New password: ${await withOwnKernel((kernel) => resetPassword(kernel, wanted))}`,
      );
    });
}
