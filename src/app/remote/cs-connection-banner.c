#include <glib/gi18n.h>

#include "app/widgets/cs-pane.h"
#include "rpc/cs-host.h"

/* A bar across a window while a connection is lost. The pages keep what they show, and their
 * requests go on once it is back. */
G_DECLARE_FINAL_TYPE (CsConnectionBanner, cs_connection_banner, CS, CONNECTION_BANNER, AdwBin)

struct _CsConnectionBanner
{
  AdwBin parent_instance;

  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (CsConnectionBanner, cs_connection_banner, ADW_TYPE_BIN)

static GSList *banners;

static void
update_banners (void)
{
  g_autoptr (GPtrArray) hosts = cs_hosts_list_lost ();
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < hosts->len; i++)
    {
      g_autofree char *failure = cs_host_dup_failure (hosts->pdata[i]);

      g_string_append (text, i > 0 ? "\n" : "");
      if (failure != NULL)
        g_string_append (text, failure);
      else
        g_string_append_printf (text, _ ("Connecting to %s…"),
                                cs_host_get_address (hosts->pdata[i])->destination);
    }

  for (const GSList *link = banners; link != NULL; link = link->next)
    {
      CsConnectionBanner *self = link->data;

      gtk_label_set_text (self->label, text->str);
      gtk_widget_set_visible (GTK_WIDGET (self), hosts->len > 0);
    }
}

static void
reconnect_cb (void)
{
  g_autoptr (GPtrArray) hosts = cs_hosts_list_lost ();

  for (guint i = 0; i < hosts->len; i++)
    cs_host_reconnect (hosts->pdata[i]);
}

static void
cs_connection_banner_dispose (GObject *object)
{
  banners = g_slist_remove (banners, object);

  G_OBJECT_CLASS (cs_connection_banner_parent_class)->dispose (object);
}

static void
cs_connection_banner_class_init (CsConnectionBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_connection_banner_dispose;

  gtk_widget_class_set_css_name (widget_class, "notice");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
  cs_class_set_template (klass, "remote/cs-connection-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, CsConnectionBanner, label);
  gtk_widget_class_bind_template_callback (widget_class, reconnect_cb);
  cs_hosts_watch (update_banners);
}

static void
cs_connection_banner_init (CsConnectionBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  banners = g_slist_prepend (banners, self);
  update_banners ();
}
