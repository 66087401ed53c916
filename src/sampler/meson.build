# Its unwinder knows only these. Elsewhere there is no recording, but all else is built.
has_sampler = host_machine.cpu_family() in ['x86_64', 'aarch64']
if not has_sampler
  sampler = []
  subdir_done()
endif

# It runs in other people's programs: no GLib, no sanitizers, and nothing left for the loader to
# resolve inside a signal handler.
sampler_settings = {
  'include_directories': include_directories('..'),
  'c_args': ['-fno-sanitize=all', '-fno-lto', '-fplt', '-ftls-model=initial-exec',
             '-fasynchronous-unwind-tables'],
  'gnu_symbol_visibility': 'hidden',
  'override_options': ['b_sanitize=none'],
}

sampler_core = static_library('sampler-core',
  'cs-exec.c',
  'cs-log.c',
  'cs-pages.c',
  'cs-pause.c',
  'cs-plan.c',
  'cs-process.c',
  'cs-sampled-thread.c',
  'cs-signal-stack.c',
  'cs-signals.c',
  'cs-stack.c',
  'cs-system.c',
  'cs-thread-recorder.c',
  'cs-watcher.c',
  'clocks/cs-counter.c',
  'clocks/cs-cpu-alarm.c',
  'clocks/cs-perf-event.c',
  'openmp/cs-gomp.c',
  'openmp/cs-ompt.c',
  'openmp/cs-team-stack.c',
  'openmp/cs-teams.c',
  'unwind/cs-cpu.c',
  'unwind/cs-frame-rules.c',
  'unwind/cs-frame-step.c',
  'unwind/cs-mappings.c',
  'unwind/cs-unwinder.c',
  pic: true,
  kwargs: sampler_settings,
)

preloaded_sampler = shared_module('callscope-sampler',
  'preloaded/cs-binding.c',
  'preloaded/cs-gomp-runtime.c',
  'preloaded/cs-real.c',
  link_whole: sampler_core,
  dependencies: [dependency('threads'), dependency('dl'), cc.find_library('rt')],
  link_args: ['-static-libgcc', '-Wl,-z,now', '-Wl,-z,defs'],
  install: true,
  install_dir: pkglibdir,
  kwargs: sampler_settings,
)

linked_archive = static_library('sampler-linked',
  'linked/cs-binding.c',
  'linked/cs-gomp-runtime.c',
  'linked/cs-real.c',
  link_whole: sampler_core,
  pic: true,
  kwargs: sampler_settings,
)
# The entries are an archive, but packagers remove files that end in .a.
linked_sampler = custom_target('linked-sampler',
  input: [linked_archive, 'linked/cs-gomp-entry.c', 'linked/callscope-sampler.ld'],
  output: ['callscope-sampler.o', 'callscope-sampler.options', 'callscope-sampler.entries',
           'callscope-sampler.ld'],
  command: [find_program('linked/make-object'), '@OUTPUT@', '@INPUT@', cc.cmd_array()],
  install: true,
  install_dir: pkglibdir,
  install_mode: 'rw-r--r--',
)

sampler = [preloaded_sampler, linked_sampler[0]]
