export const DEFAULT_USER = 'maria_dev';
export const DEFAULT_DATABASE = 'default';
