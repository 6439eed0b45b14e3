"""Where games are played: chunks of them on threads or a cluster, and how to stop them."""
