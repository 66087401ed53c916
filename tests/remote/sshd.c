#include "sshd.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "support/cs-test-files.h"
#include "support/cs-test.h"

#define SSHD "/usr/sbin/sshd"
#define START_SECONDS 30

/* The PATH there has only what the tests need, so that no installed Callscope is found. */
static const char set_up_script[] =
  "set -e; cd \"$1\"; mkdir -p home/.local/bin bin\n"
  "ln -s \"$CALLSCOPE_CLI\" home/.local/bin/callscope-cli; ln -s /bin/sh /bin/dd bin\n"
  "for key in host plain; do ssh-keygen -q -t ed25519 -N '' -f $key; done\n"
  "ssh-keygen -q -t ed25519 -a 1 -N '" PASSPHRASE "' -f locked\n"
  "cat plain.pub locked.pub >authorized; echo \"cluster $(cat host.pub)\" >known\n"
  "cat >login <<END\n"
  "export HOME=$1/home PATH=$1/bin LC_ALL=C.UTF-8 XDG_CACHE_HOME=$1/cache; cd\n"
  "echo \\$\\$ \\$PPID >>$1/logins\n"
  ". $1/script\n"
  "exec sh -c \"exec \\$SSH_ORIGINAL_COMMAND\"\n"
  "END\n"
  "cat >sshd_config <<END\n"
  "ListenAddress 127.0.0.1:$2\nHostKey $1/host\nAuthorizedKeysFile $1/authorized\n"
  "PidFile none\nStrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
  "ForceCommand exec /bin/sh $1/login\n"
  "END\n"
  "cat >ssh_config <<END\n"
  "Host shared\nControlMaster auto\nControlPath $1/control\nControlPersist 5\n"
  "Host locked\nIdentityFile $1/locked\n"
  "Host * !locked\nIdentityFile $1/plain\n"
  "Host * !stranger\nHostKeyAlias cluster\n"
  "Host *\nHostName 127.0.0.1\nPort $2\nUserKnownHostsFile $1/known\nGlobalKnownHostsFile none\n"
  "IdentitiesOnly yes\nIdentityAgent none\nKexAlgorithms curve25519-sha256\n"
  "END\n";

static char *folder;
static char *home;

static void
run (const char *const *arguments)
{
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

static void
remove_folder (void)
{
  run ((const char *const[]){ "rm", "-rf", folder, NULL });
}

static guint16
find_free_port (void)
{
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) taken = NULL;

  g_assert_true (g_socket_listener_add_address (listener, any, G_SOCKET_TYPE_STREAM,
                                                G_SOCKET_PROTOCOL_TCP, NULL, &taken, NULL));
  g_socket_listener_close (listener);
  return g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (taken));
}

static void
end_with_parent (gpointer user_data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static void
launch (guint16 port)
{
  g_autofree char *config = g_build_filename (folder, "sshd_config", NULL);
  g_autoptr (GSocketClient) client = g_socket_client_new ();
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", port);
  const gint64 deadline = g_get_monotonic_time () + START_SECONDS * G_TIME_SPAN_SECOND;
  GSocketConnection *connection;

  /* As root it needs this folder, which its service would make. */
  if (geteuid () == 0)
    g_mkdir ("/run/sshd", 0755);
  g_assert_true (g_spawn_async (
    NULL, (char **) (const char *[]){ SSHD, "-D", "-q", "-f", config, NULL }, NULL,
    G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
    end_with_parent, NULL, NULL, NULL));
  g_socket_client_set_enable_proxy (client, FALSE);
  while (
    !(connection = g_socket_client_connect (client, G_SOCKET_CONNECTABLE (address), NULL, NULL)))
    {
      g_assert_cmpint (g_get_monotonic_time (), <, deadline);
      g_usleep (10 * G_TIME_SPAN_MILLISECOND);
    }
  g_object_unref (connection);
}

const char *
start_sshd (void)
{
  if (!g_file_test (SSHD, G_FILE_TEST_IS_EXECUTABLE))
    {
      g_assert_null (g_getenv ("CALLSCOPE_REQUIRE_TOOLCHAINS"));
      g_test_skip ("It needs OpenSSH’s sshd");
      return NULL;
    }

  if (folder == NULL)
    {
      const guint16 port = find_free_port ();
      g_autofree char *number = g_strdup_printf ("%u", port);
      g_autofree char *ssh = NULL;

      /* The name of a socket in it must be short. */
      folder = g_mkdtemp (g_strdup ("/tmp/callscope-sshd-XXXXXX"));
      home = g_build_filename (folder, "home", NULL);
      g_assert_cmpint (atexit (remove_folder), ==, 0);
      run ((const char *const[]){ "sh", "-c", set_up_script, "sh", folder, number, NULL });
      launch (port);
      ssh = g_strdup_printf ("ssh -F '%s/ssh_config'", folder);
      g_setenv ("CALLSCOPE_SSH", ssh, TRUE);
    }

  g_unsetenv ("CALLSCOPE_REMOTE_CLI");
  set_login_script ("");
  set_askpass (NULL);
  return home;
}

void
set_login_script (const char *script)
{
  cs_test_write (folder, "script", script);
  cs_test_write (folder, "logins", "");
}

static GStrv
list_logins (void)
{
  g_autofree char *path = g_build_filename (folder, "logins", NULL);
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return g_strsplit_set (g_strchomp (text), " \n", -1);
}

guint
count_logins (void)
{
  g_auto (GStrv) processes = list_logins ();

  return g_strv_length (processes) / 2;
}

static void
signal_last (guint distance, int signal)
{
  g_auto (GStrv) processes = list_logins ();
  gint64 process;

  g_assert_cmpuint (g_strv_length (processes), >=, 2);
  g_assert_true (g_ascii_string_to_signed (processes[g_strv_length (processes) - distance], 10, 2,
                                           G_MAXINT, &process, NULL));
  g_assert_cmpint (kill ((pid_t) process, signal), ==, 0);
}

void
signal_server (int signal)
{
  signal_last (2, signal);
}

void
signal_session (int signal)
{
  signal_last (1, signal);
}

void
set_askpass (const char *answer)
{
  g_autofree char *path = g_build_filename (folder, "askpass", NULL);
  g_autofree char *script = answer != NULL ? g_strdup_printf ("#!/bin/sh\necho '%s'\n", answer)
                                           : g_strdup ("#!/bin/sh\nexit 1\n");

  cs_test_write (folder, "askpass", script);
  g_chmod (path, 0700);
  g_setenv ("SSH_ASKPASS", path, TRUE);
  g_setenv ("SSH_ASKPASS_REQUIRE", "force", TRUE);
}

const char *
on_host (const char *host, const char *path)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);

  return cs_test_keep (g_strconcat ("ssh://", host, whole, NULL));
}
