"""A WebKitGTK window at a phone's size, which tests/webkit.py drives. The system's Python runs it.

Each line of standard input is a command, [name, argument], and gets one line of JSON in answer.

    webkit_window.py DESCRIPTOR_FOR_ANSWERS [FOLDER_FOR_STORAGE]
"""

import json
import os
import sys

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gdk, GLib, Gtk, WebKit2  # noqa: E402


def new_view(profile=None):
    if profile:
        folders = {"base_data_directory": profile, "base_cache_directory": f"{profile}/cache"}
        storage = WebKit2.WebsiteDataManager(**folders)
    else:
        storage = WebKit2.WebsiteDataManager.new_ephemeral()
    storage.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
    context = WebKit2.WebContext(website_data_manager=storage)
    context.set_preferred_languages(["en"])
    settings = WebKit2.Settings(hardware_acceleration_policy="never")
    return WebKit2.WebView(web_context=context, settings=settings)


def answer(value=None, error=None):
    os.write(int(sys.argv[1]), f"{json.dumps({'value': value, 'error': error})}\n".encode())


def goto(url):
    def changed(_, stage):
        if stage == WebKit2.LoadEvent.FINISHED:
            view.disconnect(listening)
            answer()

    listening = view.connect("load-changed", changed)
    view.load_uri(url)


def evaluate(expression):
    def done(_, result):
        try:
            answer(json.loads(view.call_async_javascript_function_finish(result).to_string()))
        except GLib.Error as error:
            answer(error=error.message)

    body = f"return JSON.stringify((await ({expression})) ?? null)"
    view.call_async_javascript_function(body, -1, None, None, None, None, done)


def click(place):
    for kind in (Gdk.EventType.BUTTON_PRESS, Gdk.EventType.BUTTON_RELEASE):
        event = Gdk.Event.new(kind)
        event.set_device(view.get_display().get_default_seat().get_pointer())
        press = event.button
        press.window, press.button, press.x, press.y = view.get_window(), 1, place["x"], place["y"]
        press.time = GLib.get_monotonic_time() // 1000 % 2**32
        view.event(event)
    answer()


def screenshot(path):
    def done(_, result):
        view.get_snapshot_finish(result).write_to_png(path)
        answer()

    view.get_snapshot(WebKit2.SnapshotRegion.VISIBLE, WebKit2.SnapshotOptions.NONE, None, done)


def obey(*_):
    if not (line := sys.stdin.readline()):
        return Gtk.main_quit()
    name, argument = json.loads(line)
    {each.__name__: each for each in (goto, evaluate, click, screenshot)}[name](argument)
    return True


view = new_view(*sys.argv[2:])
view.connect("web-process-terminated", lambda *_: answer(error="the page's process died"))
window = Gtk.Window(default_width=360, default_height=640, child=view)
window.show_all()
GLib.io_add_watch(sys.stdin.fileno(), GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, obey)
Gtk.main()
