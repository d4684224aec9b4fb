import type { Client } from 'pawl/client';
import { pawl } from '../pawl.js';
import { FormDialog, type FormDialogProps } from '../ui/dialog.js';
import type { Values } from '../ui/form.js';
import { must } from '../ui/problems.js';
import { useOwnSession } from './own-session.js';
import { PasswordField } from './password-field.js';

interface Props extends Omit<FormDialogProps, 'onSubmit'> {
  onSubmit(api: Client, values: Values): Promise<object>;
}

/** A form that writes with the user's own session, and asks for the password if that is gone. */
export function AdminDialog({ onSubmit, children, ...dialog }: Props) {
  const { api, confirm } = useOwnSession();
  async function submit(values: Values) {
    await must(onSubmit(api ?? (await confirm(values.exact('password'))), values));
    await pawl.sync();
  }
  return (
    <FormDialog {...dialog} onSubmit={submit}>
      {children}
      {!api && <PasswordField />}
    </FormDialog>
  );
}
