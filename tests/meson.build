# Each folder adds groups of test programs to plain_tests or, if they need a display, to
# window_tests. A group has these keys:
#
#   folder, names  FOLDER/test-NAME.c becomes the program tests/test-FOLDER-NAME, and the test
#                  FOLDER-NAME in the suite FOLDER. Only the last part of FOLDER counts in these,
#                  and it is left out if NAME starts with the same word.
#   helpers        Optional: further sources in FOLDER that the programs share.
#   dependencies   Optional: what they link with besides test_support_dep.
#   depends        Optional: what they run besides callscope-cli.
#   env            Optional: replaces test_environment.
plain_tests = []
window_tests = []

test_environment = {
  'CALLSCOPE_CLI': callscope_cli.full_path(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data',
  'LC_ALL': 'C.UTF-8',
}

with_display = find_program('../build-aux/with-display')

subdir('support')
subdir('unit')
subdir('charts')
if get_option('gui')
  subdir('state')
  subdir('window')
  subdir('benchmark')
  subdir('compare-window')
  subdir('export')
  subdir('inspector')
  subdir('source-pane')
  subdir('thread-pane')
  subdir('timeline-window')
endif
subdir('damage')
subdir('docs')
subdir('flame')
subdir('formulas')
subdir('fuzz')
subdir('groups')
subdir('narrowing')
subdir('overview')
subdir('remote')
subdir('robustness')
subdir('search')
subdir('series')
subdir('views')
subdir('compare')
subdir('profilers')
subdir('reports')
subdir('timeline')
subdir('trace')
if get_option('measure')
  subdir('analyze')
  subdir('counters')
  subdir('loops')
  if has_sampler
    subdir('recording')
    subdir('record-window')
  endif
endif

fs = import('fs')

# It links these many programs in a quarter of the time.
fast_linker = cc.get_supported_link_arguments('-fuse-ld=gold')

foreach kind, groups : {'plain': plain_tests, 'window': get_option('gui') ? window_tests : []}
  is_window = kind == 'window'

  foreach group : groups
    suite = fs.name(group['folder'])
    dependencies = [group.get('dependencies', []), is_window ? window_dep : [], test_support_dep]

    sources = []
    foreach helper : group.get('helpers', [])
      sources += group['folder'] / helper
    endforeach
    helpers = sources.length() == 0 ? [] : static_library(f'@suite@-' + group['names'][0], sources,
      dependencies: dependencies,
    )

    foreach name : group['names']
      title = name.startswith(suite.split('-')[0]) ? name : f'@suite@-@name@'
      program = executable(f'test-@title@', group['folder'] / f'test-@name@.c',
        link_args: fast_linker,
        link_with: helpers,
        dependencies: dependencies,
      )
      test(title, is_window ? with_display : program,
        args: is_window ? program : [],
        depends: [callscope_cli, group.get('depends', []), is_window ? compiled_schemas : []],
        env: group.get('env', test_environment),
        priority: is_window ? 1 : 0,
        protocol: 'tap',
        suite: is_window and suite != 'window' ? [suite, 'window'] : suite,
        timeout: 300,
      )
    endforeach
  endforeach
endforeach
