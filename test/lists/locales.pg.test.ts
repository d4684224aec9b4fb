import { onTestFinished, test } from 'vitest';
import { createOnPostgres } from '../support/database.js';
import { startServer } from '../support/server.js';
import { expectSpecimensToAgree } from './specimens/agreement.js';
import { specimensApi } from './specimens/api.js';

test.each([
  `encoding 'UTF8' locale 'C' locale_provider icu icu_locale 'tr-TR'`,
  `encoding 'SQL_ASCII' locale 'C' locale_provider libc`,
])('REST and an offline device agree in a database with %s', async (options) => {
  const database = await createOnPostgres(`template0 ${options}`);
  onTestFinished(database.drop);
  const server = await startServer({ api: specimensApi, database });
  onTestFinished(server.stop);
  // In SQL_ASCII a length counts bytes.
  await server.sql('alter table specimens alter label type varchar(2000)');
  await expectSpecimensToAgree(server, 120);
});
