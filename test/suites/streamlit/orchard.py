"""An orchard's dashboard. Each argument names a fault."""
import csv
import io
import sys

import streamlit as st

faults = set(sys.argv[1:])
HARVEST = {
    "North": [("Elstar", 420), ("Boskoop", 310), ("Topaz", 95)],
    "South": [("Conference", 640), ("Comice", 180)],
}
LAST_YEAR = {"North": 800, "South": 870}

st.title("Orchard")
region = st.sidebar.selectbox("Region", list(HARVEST))
rows = HARVEST["North" if "region-ignored" in faults else region]
total = sum(crates for _, crates in rows)
delta = total - LAST_YEAR["North" if "stale-delta" in faults else region]
left, right = st.columns(2)
left.metric("Crates", f"1{total}" if "tenfold" in faults else total, delta)
right.metric("Varieties", len(rows))

harvest, booking, files = st.tabs(["Harvest", "Booking", "Files"])

with harvest:
    shown = rows[::-1] if "unsorted" in faults else rows
    st.table({"Variety": [name for name, _ in shown], "Crates": [crates for _, crates in shown]})
    with st.expander("Notes"):
        st.write("No notes." if "note-lost" in faults else "Hail on 3 June cost **12%** of the crop.")

with booking:
    with st.form("booking"):
        buyer = st.text_input("Buyer")
        crates = st.number_input("Crates wanted", value=1)
        if st.form_submit_button("Book"):
            limit = 500 if "limit-raised" in faults else 50
            if crates > limit and "no-limit" not in faults:
                st.error(f"At most {limit} crates")
            elif "not-booked" in faults:
                st.warning(f"Could not book {crates} crates for {buyer}")
            else:
                st.success(f"Booked {crates} crates for {buyer}")

with files:
    upload = st.file_uploader("Weighing slips", type="csv")
    if upload:
        slips = list(csv.DictReader(io.StringIO(upload.getvalue().decode())))
        weight = sum(int(slip["kg"]) for slip in slips[1 if "total-short" in faults else 0 :])
        st.info(f"{len(slips) + ('header-counted' in faults)} slips, {weight} kg")
    lines = [f"{name},{crates}" for name, crates in (rows[:-1] if "row-missing" in faults else rows)]
    st.download_button("Export", "\n".join(["variety,crates", *lines]), "harvest.csv")
