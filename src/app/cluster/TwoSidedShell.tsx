import { Laptop, Server } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { useStore } from 'zustand';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { FormDialog } from '../../ui/Dialog.tsx';
import { Spinner } from '../../ui/Progress.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { useCommands } from '../../views/workbench/commands.ts';
import { ConnectionContext } from '../../views/workbench/connection.ts';
import { useNavigation } from '../../views/workbench/navigation.ts';
import shellStyles from '../Shell.module.css';
import { Shell } from '../Shell.tsx';
import styles from './cluster.module.css';
import type { Sides } from './sides.ts';

interface Props {
  readonly sides: Sides;
}

/** The workbench with a switch between this browser and a cluster. */
export function TwoSidedShell({ sides }: Props): ReactNode {
  const side = useStore(sides.state, (state) => state.side);
  return (
    <ConnectionContext value={sides.connectionOf(side)}>
      <Shell sideSwitch={<SideSwitch sides={sides} />} banner={<SideBanner sides={sides} />} />
    </ConnectionContext>
  );
}

function SideSwitch({ sides }: Props): ReactNode {
  const { side, isConnecting, failure } = useStore(sides.state);
  const commands = useMemo(
    () => [
      {
        name: 'side.browser',
        label: 'Run statements in this browser',
        icon: Laptop,
        perform: () => sides.choose('browser'),
      },
      {
        name: 'side.cluster',
        label: `Run statements on ${sides.server}`,
        icon: Server,
        perform: () => sides.choose('cluster'),
      },
    ],
    [sides],
  );
  useCommands(commands);
  return (
    <ToggleButtonGroup aria-label="Where statements run" className={styles.switch} selectedKeys={[side]}>
      <ToggleButton id="browser" aria-label="This browser" onPress={() => sides.choose('browser')}>
        <Laptop />
        <span>This browser</span>
      </ToggleButton>
      <ToggleButton
        id="cluster"
        aria-label={sides.server}
        className={styles.cluster}
        data-failed={failure ? true : undefined}
        onPress={() => sides.choose('cluster')}
      >
        {isConnecting ? <Spinner label="Connecting" /> : <Server />}
        <span>{sides.server}</span>
      </ToggleButton>
    </ToggleButtonGroup>
  );
}

function SideBanner({ sides }: Props): ReactNode {
  const { side, failure, needsLogin, isAskingLogin, isConnecting } = useStore(sides.state);
  const { route } = useNavigation();
  if (route.view === 'terminal') {
    return (
      <div className={shellStyles.banner}>
        <Callout tone="note">
          The terminal works in this browser, whatever the switch says. To reach the cluster, start beeline
          and type <code>!connect jdbc:hive2://{sides.server}</code>
        </Callout>
      </div>
    );
  }
  if (side === 'browser' || !failure) return null;
  const remedy = (
    <Button
      size="small"
      isPending={isConnecting}
      // The banner tells of a failure.
      onPress={() =>
        needsLogin ? sides.state.setState({ isAskingLogin: true }) : sides.reconnect().catch(() => {})
      }
    >
      {needsLogin ? 'Log In' : 'Reconnect'}
    </Button>
  );
  return (
    <section aria-label="Cluster" className={shellStyles.banner}>
      <Callout tone="error" actions={remedy}>
        <strong>{failure.headline}.</strong> {failure.explanation}
      </Callout>
      {isAskingLogin && <LoginDialog sides={sides} />}
    </section>
  );
}

function LoginDialog({ sides }: Props): ReactNode {
  const [user, setUser] = useState('');
  const [password, setPassword] = useState('');
  return (
    <FormDialog
      title={`Log in to ${sides.server}`}
      submitLabel="Log In"
      isSubmitDisabled={user.trim() === ''}
      onSubmit={() => sides.logIn({ user: user.trim(), password })}
      onClose={() => sides.state.setState({ isAskingLogin: false })}
    >
      <TextField label="User" autoFocus value={user} onChange={setUser} />
      <TextField
        label="Password"
        type="password"
        description="It stays in this tab’s memory until you reload, and is stored nowhere."
        value={password}
        onChange={setPassword}
      />
    </FormDialog>
  );
}
