import { defineConfig } from 'vite';

// A linked Mobwright would otherwise look for Zustand beside its own files. An installed one needs no setting.
export default defineConfig({ resolve: { dedupe: ['zustand'] } });
