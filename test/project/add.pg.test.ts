import { globSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { createProject } from './project.js';

const everyType =
  `title:text notes:longtext:optional count:integer weight:number? total:money done:boolean
  due:date:optional seen-at:instant state:enum=no,null,1:optional class:enum=a,b`.replace(
    /\s+/g,
    ' ',
  );

test('added resources compile and pass their own tests, whatever their names', {
  timeout: 300_000,
}, async () => {
  const project = createProject({ PAWL_TEST_DATABASE_URL: inject('postgresUrl') });
  const { pawl, pawlFails, read, root } = project;
  await pawl('init');
  await pawl(`add implement ${everyType} note:ref parent:ref=implement:optional`);
  await pawl('add CaseFiles implement_id:ref lead:ref=users --writers clerk,admin');
  expect(read('api/case-files.yaml')).toContain('/case-files/{caseFileId}:');
  expect(read('api/index.ts')).toContain('kinds: [notes, ownImplements, caseFiles],');

  await project.typecheck();
  expect(await project.test()).toMatch(/pass 7\n.*fail 0\n.*\n.*\n.*todo 0/);
  await pawl('generate --check');
  await pawl('perimeter');

  // This name clashes with the contract only once the files are written.
  const files = () => globSync('api/**/*.*', { cwd: root }).map((path) => [path, read(path)]);
  const before = files();
  expect(await pawlFails('add note-title text:text')).toMatch(/NoteTitle.*Nothing was added/s);
  expect(await pawlFails('add note title:text')).toContain('The API has notes already');
  expect(await pawlFails('add device name:text')).toContain('Pawl has devices of its own');
  project.write('api/toys.test.ts', '// Mine');
  expect(await pawlFails('add toy name:text')).toContain('api/toys.test.ts exists already');
  expect(files().toSorted()).toEqual([...before, ['api/toys.test.ts', '// Mine']].toSorted());
});
