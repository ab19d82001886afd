"""The app that one would otherwise write: pandas, scikit-learn, Plotly Express and Streamlit's cache."""

from typing import IO, Any

import pandas as pd
import plotly.express as px
import streamlit as st
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler


@st.cache_data
def parsed(file: IO[bytes]) -> pd.DataFrame:
    return pd.read_csv(file)


@st.cache_data
def fitted(frame: pd.DataFrame, scale: bool, count: int) -> tuple[Any, pd.DataFrame]:
    numbers, pca = frame.select_dtypes("number").dropna(), PCA(count, random_state=0)
    projected = pca.fit_transform(StandardScaler(with_std=scale).fit_transform(numbers))
    return pca, pd.DataFrame(projected, numbers.index, [f"PC{at}" for at in range(1, count + 1)])


with st.sidebar:
    file = st.file_uploader("CSV file")
    scale = st.toggle("Standardize", value=True)
    count = st.number_input("Components", 2, 50, 3)
if file:
    frame = parsed(file)
    pca, scores = fitted(frame, scale, count)
    words = frame.select_dtypes(exclude="number")
    groups = words.iloc[:, 0].loc[scores.index] if len(words.columns) else None
    st.plotly_chart(px.scatter(scores, x="PC1", y="PC2", color=groups))
    st.plotly_chart(px.bar(y=pca.explained_variance_ratio_))
