import { type ReactNode, useEffect, useState } from 'react';
import { connectToWorkspace } from '../../browser/connect.ts';
import type { LocalConnection } from '../../connection/connection.ts';
import type { Relocation, SharedDocument } from '../../connection/sharing.ts';
import { Callout } from '../../ui/Callout.tsx';
import { FormDialog } from '../../ui/Dialog.tsx';
import { messageOf } from '../../ui/format.ts';
import { Select } from '../../ui/Select.tsx';
import { useConnection } from '../workbench/connection.ts';
import { newId } from '../workbench/ids.ts';
import { mainSessionOf } from '../workbench/session.ts';
import { pageAddress } from './address.ts';
import { shelve, shelvedDocuments, showOnArrival } from './shelved-documents.ts';

interface Plan {
  readonly document: SharedDocument;
  readonly bytes: Uint8Array;
  readonly relocation: Relocation;
}

/** Lends the reader's own workspace, with its saved settings in force. */
async function withOwnWorkspace<T>(work: (own: LocalConnection) => Promise<T>): Promise<T> {
  const own = connectToWorkspace();
  try {
    await mainSessionOf(own).ready;
    return await work(own);
  } finally {
    await own.close();
  }
}

async function planFor(connection: LocalConnection, document: SharedDocument): Promise<Plan> {
  const bytes = await connection.sharing.pack({ document });
  return { document, bytes, relocation: await withOwnWorkspace((own) => own.sharing.planCopy(bytes)) };
}

async function keep({ bytes }: Plan): Promise<void> {
  const id = newId();
  const kept = await withOwnWorkspace(async (own) => {
    const document = await own.sharing.keep(bytes);
    await shelve(own, id, document);
    return document;
  });
  location.assign(pageAddress('', showOnArrival(id, kept)));
}

function Destination({ databases, folder }: Relocation): ReactNode {
  if (databases.length === 0 && !folder) return <p>None of its names is taken there, so they all stay.</p>;
  return (
    <Callout tone="note">
      You already use some of its names, so the copy gets others, and its text is changed to match.
      {databases.map(([from, to]) => (
        <p key={from}>
          Database <code>{from}</code> becomes <code>{to}</code>.
        </p>
      ))}
      {folder && (
        <p>
          Its files go below <code>{folder}</code>.
        </p>
      )}
    </Callout>
  );
}

export function KeepDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const connection = useConnection();
  const [documents, setDocuments] = useState<ReadonlyMap<string, SharedDocument>>();
  const [chosen, setChosen] = useState<string>();
  const [plan, setPlan] = useState<Plan>();
  const [failure, setFailure] = useState<string>();
  const id = chosen ?? documents?.keys().next().value;
  const document = documents?.get(id!);
  const isPlanned = plan !== undefined && plan.document === document;

  useEffect(() => {
    shelvedDocuments(connection).then(setDocuments, (error) => setFailure(messageOf(error)));
  }, [connection]);
  useEffect(() => {
    let isWanted = true;
    if (document)
      planFor(connection, document).then(
        (found) => isWanted && setPlan(found),
        (error) => isWanted && setFailure(messageOf(error)),
      );
    return () => void (isWanted = false);
  }, [connection, document]);

  return (
    <FormDialog
      title="Keep a copy"
      submitLabel="Keep a Copy"
      isSubmitDisabled={!isPlanned}
      onSubmit={() => keep(plan!)}
      onClose={onClose}
    >
      <p>
        {document?.title ?? 'The script'} goes to your own workspace as it is now, with the tables, files and
        functions that it needs. Nothing of yours is replaced.
      </p>
      {documents && documents.size > 1 && (
        <Select
          label="Script"
          options={Array.from(documents, ([value, { title }]) => ({ value, label: title }))}
          value={id!}
          onChange={setChosen}
        />
      )}
      {documents?.size === 0 && <Callout tone="note">There is no text here to keep.</Callout>}
      {isPlanned && <Destination {...plan.relocation} />}
      {!isPlanned && failure && <Callout tone="error">{failure}</Callout>}
    </FormDialog>
  );
}
