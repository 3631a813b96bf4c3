import { expect } from '@playwright/test';
import { type Deletion, type FileDeletion, HOME, nameOf, parentOf, type TableDeletion } from '../model.ts';
import type { Feature, Step, Walk } from '../walk.ts';
import { type ClashChoice, deleteEntry, makeRoom, randomClashChoice, settleClash } from './files.ts';

const TRASH = `${HOME}/.Trash/Current`;
/** The walk restores only the last few deletions, whose rows are in sight. */
const RECENT = 8;
const MAX_TABLES = 7;

function titleOf(deletion: Deletion): string {
  if (deletion.kind === 'table') return `Table ${deletion.name}`;
  return deletion.kind === 'rows' ? `Earlier rows of ${deletion.name}` : nameOf(deletion.path);
}

/** Where the trash is only folders, as in the first release, a user looks under the path that the thing had. */
async function select({ tab, model }: Walk, deletion: Deletion): Promise<void> {
  const { page } = tab;
  await tab.visit(`/files${TRASH}`);
  await expect(tab.button('Empty Trash')).toBeEnabled();
  if (!(await page.getByRole('radio', { name: 'Deletions' }).isVisible()))
    return tab.selectFile(TRASH + deletion.path);
  const isFile = deletion.kind === 'files' || deletion.kind === 'folder';
  const { trash } = model.data;
  const newerTwins = trash
    .slice(trash.indexOf(deletion) + 1)
    .filter((other) => titleOf(other) === titleOf(deletion) && (!isFile || other.path === deletion.path));
  const withCell = (text: string) => ({ has: page.getByText(text, { exact: true }) });
  const rows = page.locator('[aria-label=Deletions] [role=row]', withCell(titleOf(deletion)));
  await (isFile ? rows.filter(withCell(parentOf(deletion.path))) : rows).nth(newerTwins.length).click();
}

/** `choice` is given if the name is taken. */
function restoreStep(
  walk: Walk,
  deletion: Deletion,
  choice: ClashChoice | undefined,
  putBack: () => void,
): Step {
  const { tab, model } = walk;
  return {
    text: `restore “${titleOf(deletion)}” (${deletion.path}) from the trash${choice ? `; ${choice}` : ''}`,
    async perform() {
      await select(walk, deletion);
      await tab.dismissToasts();
      await tab.press('Restore');
      // If Skep goes ahead or refuses without asking, the data will tell.
      await expect(tab.dialog.or(tab.toasts).first()).toBeVisible();
      if (choice && (await tab.dialog.isVisible())) await settleClash(walk, choice);
      model.data.trash.splice(model.data.trash.indexOf(deletion), 1);
      putBack();
    },
  };
}

function restoreFiles(walk: Walk, deletion: FileDeletion): Step {
  const { model } = walk;
  const { path, tree } = deletion;
  const choice = randomClashChoice(walk);
  return restoreStep(walk, deletion, model.data.files.has(path) ? choice : undefined, () =>
    model.putFiles(tree, path, makeRoom(walk, path, choice)),
  );
}

function restoreTable(walk: Walk, deletion: TableDeletion): Step | undefined {
  const { model, random } = walk;
  const { tables } = model.data;
  const { kind, name, table } = deletion;
  const present = tables.get(name);
  if (kind !== 'table' && present?.id !== table.id) return undefined;
  const isTaken = { table: present, folder: present?.rows, rows: present?.rows?.length }[kind];
  if (isTaken && kind !== 'folder' && tables.size < MAX_TABLES && random.chance(0.3)) {
    return restoreStep(walk, deletion, 'Keep both', () => {
      let copy = 1;
      while (tables.has(`${name}_copy_${copy}`)) copy++;
      const location = `${table.location}_copy_${copy}`;
      tables.set(`${name}_copy_${copy}`, { ...table, id: model.serial(), location });
    });
  }
  return restoreStep(walk, deletion, isTaken ? 'Replace' : undefined, () => {
    if (isTaken) model.trashFromTable(name, kind);
    tables.set(name, table);
  });
}

export const trash: Feature = (walk) => {
  const { model, random } = walk;
  return [
    {
      weight: 2,
      plan() {
        const [name, table] = walk.pick(model.data.tables) ?? [];
        if (!name || !table?.rows) return undefined;
        return {
          text: `delete the folder ${table.location}`,
          async perform() {
            await deleteEntry(walk, table.location);
            model.trashFromTable(name, 'folder');
          },
        };
      },
    },
    {
      weight: 6,
      plan() {
        const deletion = walk.pick(model.data.trash.slice(-RECENT));
        // Most deletions come from INSERT OVERWRITE, and would crowd out the rest.
        if (deletion?.kind === 'rows' && random.chance(0.85)) return undefined;
        return (
          deletion &&
          (deletion.kind === 'files' ? restoreFiles(walk, deletion) : restoreTable(walk, deletion))
        );
      },
    },
    {
      weight: 1,
      plan() {
        if (model.data.trash.length === 0 || random.chance(0.8)) return undefined;
        return {
          text: 'empty the trash',
          async perform() {
            const { tab } = walk;
            await tab.visit(`/files${TRASH}`);
            await tab.press('Empty Trash');
            await tab.submit('Empty Trash');
            model.data.trash = [];
          },
        };
      },
    },
  ];
};
