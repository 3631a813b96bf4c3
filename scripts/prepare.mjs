// npm runs this before it packs Skep or installs it from git, and both need dist/. It also runs after every
// `npm install` in a checkout, where the scripts that need a build make their own.
import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';

const { npm_command: command, INIT_CWD: startedIn = '.' } = process.env;
const isSetUp = /^(install|ci)$/.test(command) && realpathSync(startedIn) === realpathSync('.');
if (!isSetUp) execSync('npm run build', { stdio: ['ignore', 2, 2] });
