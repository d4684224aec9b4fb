import { DialogButton } from '../ui/button.js';
import { AdminDialog } from './admin-dialog.js';
import { useIsAdmin } from './rights.js';

const dialog = (
  <AdminDialog title="Add sample data" submit="Add" onSubmit={(api) => api.POST('/sample-data')}>
    <p>
      This adds a few records to try each screen with. What you have stays, and asking twice adds
      nothing more.
    </p>
  </AdminDialog>
);

export const SampleDataButton = () =>
  useIsAdmin() && <DialogButton dialog={dialog}>Add sample data</DialogButton>;
