import type { ReactNode } from 'react';
import { TextField } from '../../../ui/TextField.tsx';
import { RowsEditor } from './RowsEditor.tsx';
import type { PropertyForm } from './table-form.ts';

interface PropertiesEditorProps {
  readonly properties: readonly PropertyForm[];
  readonly onChange: (properties: readonly PropertyForm[]) => void;
}

export function PropertiesEditor({ properties, onChange }: PropertiesEditorProps): ReactNode {
  return (
    <RowsEditor
      noun="property"
      headings={['Key', 'Value']}
      rows={properties}
      blank={{ key: '', value: '' }}
      onChange={onChange}
    >
      {(property, update, number) => (
        <>
          <TextField
            aria-label={`Key of property ${number}`}
            isCode
            value={property.key}
            onChange={(key) => update({ key })}
          />
          <TextField
            aria-label={`Value of property ${number}`}
            isCode
            value={property.value}
            onChange={(value) => update({ value })}
          />
        </>
      )}
    </RowsEditor>
  );
}
