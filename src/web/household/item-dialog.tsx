import { patchOf } from 'pawl/offline';
import { pawl, type Row } from '../pawl.js';
import { useCan } from '../session/rights.js';
import { FormDialog } from '../ui/dialog.js';
import { Field, Select, TextArea } from '../ui/fields.js';
import type { Values } from '../ui/form.js';
import { localTime } from '../ui/format.js';
import { nameOf, useUsers } from '../ui/users.js';

export function ItemDialog({ item }: { item: Row<'items'> }) {
  const users = useUsers().rows.filter(({ id, disabled }) => !disabled || id === item.assigneeId);
  const setsPoints = useCan('points:set');
  const shownDeadline = item.deadline ? localTime(new Date(item.deadline)) : '';

  function save(values: Values) {
    const deadline = values.text('deadline');
    // Only the fields that changed are sent, so another's change to the rest survives.
    const body = patchOf(item, {
      title: values.text('title'),
      notes: values.textOrNull('notes'),
      ...(setsPoints && { points: values.number('points') }),
      assigneeId: values.textOrNull('assigneeId'),
      ...(deadline !== shownDeadline && {
        deadline: deadline ? new Date(deadline).toISOString() : null,
      }),
    });
    return pawl.PATCH('/items/{itemId}', { params: { path: { itemId: item.id } }, body });
  }

  return (
    <FormDialog title="Edit item" submit="Save" onSubmit={save}>
      <Field label="Title" name="title" defaultValue={item.title} maxLength={500} required />
      <TextArea label="Notes" name="notes" defaultValue={item.notes ?? ''} maxLength={10_000} />
      <div className="pair">
        <Select
          label="Assigned to"
          name="assigneeId"
          options={[['', 'Nobody'], ...users.map((user) => [user.id, nameOf(user)] as const)]}
          defaultValue={item.assigneeId ?? ''}
        />
        {setsPoints && (
          <Field
            label="Points"
            name="points"
            type="number"
            min={0}
            max={10_000}
            defaultValue={item.points}
          />
        )}
      </div>
      <Field
        label="Deadline"
        name="deadline"
        type="datetime-local"
        max="2999-12-31T23:59"
        defaultValue={shownDeadline}
      />
    </FormDialog>
  );
}
