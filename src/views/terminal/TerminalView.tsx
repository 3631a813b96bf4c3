import '@xterm/xterm/css/xterm.css';
import { Download, Eraser, Upload } from 'lucide-react';
import { type ReactNode, use, useEffect, useRef, useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { useStore } from 'zustand';
import { Button } from '../../ui/Button.tsx';
import { Checkbox } from '../../ui/Checkbox.tsx';
import { DropArea } from '../../ui/DropZone.tsx';
import { download } from '../../ui/download.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { Toolbar, ToolbarSpacer } from '../../ui/Toolbar.tsx';
import { useTheme } from '../../ui/theme/theme.ts';
import { InSightContext } from '../workbench/commands.ts';
import { useConnection } from '../workbench/connection.ts';
import { terminalTheme } from './appearance.ts';
import { EditorDialog } from './EditorDialog.tsx';
import styles from './TerminalView.module.css';
import { terminalSessionOf } from './terminal-session.ts';

/** Keys that a phone's keyboard lacks. */
const TOUCH_KEYS = { Tab: '\t', Up: '\x1b[A', Down: '\x1b[B', 'Ctrl+C': '\x03', 'Ctrl+D': '\x04' };

export function TerminalView(): ReactNode {
  const session = terminalSessionOf(useConnection());
  const screen = useRef<HTMLDivElement>(null);
  const isInSight = use(InSightContext);
  const { file: edited, close } = useStore(session.console.editing);
  const theme = useTheme();
  const [screenReaderMode, setScreenReaderMode] = useState(false);

  useEffect(
    () => session.configure({ theme: terminalTheme(), screenReaderMode }),
    [session, theme, screenReaderMode],
  );

  useEffect(() => {
    if (!isInSight) return undefined;
    const observer = new ResizeObserver(() => session.fit());
    observer.observe(screen.current!);
    session.show(screen.current!).catch((error) => notifyFailure('The terminal could not start', error));
    return () => observer.disconnect();
  }, [session, isInSight]);

  const upload = (files: FileList | null): void =>
    void session.receive(Array.from(files ?? [], (file) => ({ path: file.name, file })));

  return (
    <DropArea
      label="Drop files to put them in the working directory"
      onTree={(files) => void session.receive(files)}
    >
      <Toolbar label="Terminal">
        <FileTrigger allowsMultiple onSelect={upload}>
          <Button icon={Upload}>Upload</Button>
        </FileTrigger>
        <Button
          variant="quiet"
          icon={Download}
          onPress={() => download('terminal.txt', new Blob([session.transcript()]))}
        >
          Save Transcript
        </Button>
        <Button variant="quiet" icon={Eraser} onPress={() => session.console.clear()}>
          Clear
        </Button>
        <ToolbarSpacer />
        <span className={styles.hint}>Tab completes · Ctrl+C stops · Shift+Tab leaves</span>
        <Checkbox isSelected={screenReaderMode} onChange={setScreenReaderMode}>
          Screen reader
        </Checkbox>
      </Toolbar>
      <div className={styles.keys} role="group" aria-label="Keys">
        {Object.entries(TOUCH_KEYS).map(([label, keys]) => (
          <Button key={label} onPress={() => session.type(keys)}>
            {label}
          </Button>
        ))}
      </div>
      <div ref={screen} className={styles.screen} />
      {edited && close && <EditorDialog file={edited} onClose={close} />}
    </DropArea>
  );
}
