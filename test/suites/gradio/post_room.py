"""A post room's tools. The arguments are a port and the names of faults."""
import sys
import time


def stay_on_loopback(event, args):
    """The old release asks its makers' servers for news, even with analytics off."""
    if event == "socket.getaddrinfo" and args[0] not in ("127.0.0.1", "localhost"):
        raise OSError("Only loopback may be reached.")


sys.addaudithook(stay_on_loopback)

import gradio as gr

port, *faults = sys.argv[1:]
IS_OLD = gr.__version__.startswith("3.")
RATES = {"Home": 1.2, "Europe": 2.5, "World": 4.1}


def quote(kilos, zone, express):
    if kilos > (50 if "limit-raised" in faults else 30) and "no-limit" not in faults:
        raise gr.Error("Out of order" if "wrong-reason" in faults else "A parcel may weigh 30 kg at most")
    rate = RATES["Home" if "zone-ignored" in faults else zone]
    price = 3 + kilos * rate + (5 if express and "express-free" not in faults else 0)
    days = 1 if express and "slow-express" not in faults else 4
    return f"{price + (100 if 'hundred-more' in faults else 0):.2f} EUR, days: {days}"


def track(code, history):
    known = code == "PR-1041" and "parcel-unknown" not in faults
    words = f"{code} left the depot in Ghent" if known else f"{code} is unknown"
    words = words.split()[: 3 if "cut-short" in faults else None]
    for count in range(len(words)):
        time.sleep(0.05)
        said = " ".join(words[: count + 1])
        turn = [[code, said]] if IS_OLD else [{"role": "user", "content": code}, {"role": "assistant", "content": said}]
        yield code if "box-kept" in faults else "", history + turn


def count(file):
    with open(file.name, encoding="utf-8") as lines:
        rows = lines.read().splitlines()[0 if "header-counted" in faults else 1 :]
    return len(rows)


look = {"theme": gr.themes.Default(font=["sans-serif"], font_mono=["monospace"])}
with gr.Blocks(title="Post room", analytics_enabled=False, **(look if IS_OLD else {})) as site:
    with gr.Tab("Postage"):
        inputs = [
            gr.Number(1, label="Kilos"),
            gr.Radio(list(RATES), value="Home", label="Zone"),
            gr.Checkbox(label="Express"),
        ]
        gr.Button("Quote").click(quote, inputs, gr.Textbox(label="Price"), api_name="quote")
    with gr.Tab("Tracking"):
        chat, code = gr.Chatbot(), gr.Textbox(label="Parcel")
        code.submit(track, [code, chat], [code, chat])
    with gr.Tab("Manifest"):
        manifest = gr.File(label="Manifest")
        manifest.upload(count, manifest, gr.Number(label="Parcels", precision=0))

site.queue().launch(server_name="127.0.0.1", server_port=int(port), quiet=True, **({} if IS_OLD else look))
