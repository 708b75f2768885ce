"""A real nginx, which keeps all its files in a folder of the test's own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.service.running import wait_until

_NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    %s
}
"""

needs_nginx = pytest.mark.skipif(not _NGINX, reason="this test needs nginx: apt-get install nginx")


@contextmanager
def running_nginx(folder, inside_http):
    (folder / "nginx.conf").write_text(_CONFIGURATION % inside_http)
    with subprocess.Popen([_NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_until(lambda: (folder / "nginx.pid").exists() or nginx.poll() is not None)
            assert nginx.poll() is None
            yield
        finally:
            nginx.terminate()
