# Its unwinder knows only these. Elsewhere there is no recording, but all else is built.
has_sampler = host_machine.cpu_family() in ['x86_64', 'aarch64']
if not has_sampler
  sampler = []
  subdir_done()
endif

# It is loaded into other people's programs: no GLib, no sanitizers, and nothing left for the loader
# to resolve inside a signal handler.
sampler = shared_module('callscope-sampler',
  'cs-binding.c',
  'cs-exec.c',
  'cs-log.c',
  'cs-pages.c',
  'cs-pause.c',
  'cs-plan.c',
  'cs-process.c',
  'cs-real.c',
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
  'openmp/cs-gomp-runtime.c',
  'openmp/cs-gomp.c',
  'openmp/cs-ompt.c',
  'openmp/cs-team-stack.c',
  'openmp/cs-teams.c',
  'unwind/cs-cpu.c',
  'unwind/cs-frame-rules.c',
  'unwind/cs-frame-step.c',
  'unwind/cs-mappings.c',
  'unwind/cs-unwinder.c',
  include_directories: include_directories('..'),
  dependencies: [dependency('threads'), dependency('dl'), cc.find_library('rt')],
  c_args: ['-fno-sanitize=all', '-fplt', '-ftls-model=initial-exec', '-fasynchronous-unwind-tables'],
  link_args: ['-static-libgcc', '-Wl,-z,now', '-Wl,-z,defs'],
  gnu_symbol_visibility: 'hidden',
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: pkglibdir,
)
