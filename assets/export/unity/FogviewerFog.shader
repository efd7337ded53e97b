Shader "Fogviewer/Fog"
{
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        ZWrite Off ZTest Always Cull Off

        Pass
        {
            Name "Fog"

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vert
            #pragma fragment Fragment
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
            #include "fog.hlsl"

            float4 Fragment(Varyings input) : SV_Target
            {
                UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
                float4 color = SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_PointClamp, input.texcoord);
                float depth = SampleSceneDepth(input.texcoord);
                bool isSky = depth == UNITY_RAW_FAR_CLIP_VALUE;
                #if !UNITY_REVERSED_Z
                    depth = lerp(UNITY_NEAR_CLIP_VALUE, 1.0, depth);
                #endif
                float3 place = ComputeWorldSpacePosition(input.texcoord, depth, UNITY_MATRIX_I_VP);
                float3 eye = _WorldSpaceCameraPos;
                if (unity_OrthoParams.w > 0.5)
                    eye = fogviewer_orthographic_eye(eye, GetViewForwardDir(), place);
                if (isSky)
                    return float4(apply_fog_to_sky(color.rgb, eye, place - eye), color.a);
                return float4(apply_fog(color.rgb, eye, place), color.a);
            }
            ENDHLSL
        }
    }
}
