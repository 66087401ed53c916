project('callscope', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'io.github.callscope.Callscope'
pkgdatadir = get_option('prefix') / get_option('datadir') / meson.project_name()
pkglibdir = get_option('prefix') / get_option('libdir') / meson.project_name()

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

config = configuration_data()
config.set_quoted('APPLICATION_ID', application_id)
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('INSTALL_PREFIX', get_option('prefix'))
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('PKGDATADIR', pkgdatadir)
config.set_quoted('PKGLIBDIR', pkglibdir)
config.set10('HAVE_MEASURE', get_option('measure'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Callscope"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wduplicated-cond',
    '-Wlogical-op',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

config_include = include_directories('.')

if get_option('sampler_only')
  subdir('src/sampler')
  if get_option('tests')
    subdir('tests/recording/programs')
  endif
  subdir_done()
endif

subdir('data')
subdir('po')
if get_option('gui')
  subdir('ui')
endif
subdir('src')
subdir('data/man')
if get_option('tests')
  subdir('data/tests')
  subdir('tests')
endif
subdir('build-aux')
