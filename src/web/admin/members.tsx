import { patchOf } from 'pawl/offline';
import { roleTable } from 'pawl/roles';
import type { Row } from '../pawl.js';
import { AdminDialog } from '../session/admin-dialog.js';
import { SampleDataButton } from '../session/sample-data.js';
import { DialogButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { useDialog } from '../ui/dialog.js';
import { Check, Field, Select } from '../ui/fields.js';
import type { Values } from '../ui/form.js';
import { inWords } from '../ui/format.js';
import { IconButton } from '../ui/icon.js';
import { Badge } from '../ui/marks.js';
import { Rows, RowText } from '../ui/rows.js';
import { Toolbar } from '../ui/toolbar.js';
import { nameOf, useUsers } from '../ui/users.js';

type User = Row<'users'>;

/** A role that the contract has dropped stays on offer, or saving a name would pick another. */
const rolesWith = (current: string) =>
  [...new Set([...Object.keys(roleTable.roles), current])].map(
    (role) => [role, inWords(role)] as const,
  );
const roleIn = (values: Values) => values.text('role') as User['role'];

function NewMemberDialog() {
  const memberIn = (values: Values) => ({
    email: values.text('email'),
    name: values.text('name') || undefined,
    password: values.exact('firstPassword'),
    role: roleIn(values),
  });
  return (
    <AdminDialog
      title="New member"
      submit="Create"
      onSubmit={(api, values) => api.POST('/users', { body: memberIn(values) })}
    >
      <Field label="Email" name="email" type="email" maxLength={254} required />
      <div className="pair">
        <Field label="Name" name="name" maxLength={200} />
        <Select label="Role" name="role" options={rolesWith('member')} defaultValue="member" />
      </div>
      <Field
        label="Their password"
        hint="At least 8 characters"
        name="firstPassword"
        type="password"
        autoComplete="new-password"
        minLength={8}
        required
      />
    </AdminDialog>
  );
}

function MemberDialog({ user }: { user: User }) {
  const params = { path: { userId: user.id } };
  const patchIn = (values: Values) =>
    patchOf(user, {
      name: values.textOrNull('name'),
      role: roleIn(values),
      disabled: values.has('disabled'),
    });
  return (
    <AdminDialog
      title={`Edit ${nameOf(user)}`}
      submit="Save"
      onSubmit={(api, values) => api.PATCH('/users/{userId}', { params, body: patchIn(values) })}
    >
      <Field label="Name" name="name" defaultValue={user.name ?? ''} maxLength={200} />
      <Select label="Role" name="role" options={rolesWith(user.role)} defaultValue={user.role} />
      <Check
        label="Disabled: their devices hand in unsent work, and wipe"
        name="disabled"
        defaultChecked={user.disabled}
      />
    </AdminDialog>
  );
}

export function Members() {
  const users = useUsers();
  const open = useDialog();
  return (
    <>
      <Toolbar reads={[users]}>
        <SampleDataButton />
      </Toolbar>
      <Card
        title="Members"
        actions={<DialogButton dialog={<NewMemberDialog />}>New member</DialogButton>}
      >
        <Rows rows={users.rows}>
          {(user) => (
            <>
              <RowText details={[inWords(user.role), user.name && user.email]}>
                {nameOf(user)} {user.disabled && <Badge>Disabled</Badge>}
              </RowText>
              <IconButton
                icon="edit"
                label={`Edit ${nameOf(user)}`}
                onClick={() => open(<MemberDialog user={user} />)}
              />
            </>
          )}
        </Rows>
      </Card>
    </>
  );
}
